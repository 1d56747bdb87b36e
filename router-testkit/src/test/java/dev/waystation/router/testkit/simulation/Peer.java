package dev.waystation.router.testkit.simulation;

import dev.waystation.router.client.Ticket;
import java.util.Optional;
import java.util.SplittableRandom;

/** A program in a session, which reports to a {@link Seat} whatever it is told. */
interface Peer {
    String BUILD = "simulation/1";
    int SEATS = 5;
    int SEND_QUEUE_BYTES = 96 * 1024;

    /** Given in place of a session's id, to make a new one. */
    int HOST = 0;

    /** Each returns whether the message was accepted. */
    boolean send(int memberId, byte[] payload);

    boolean broadcast(boolean includingSelf, byte[] payload);

    void setLocked(boolean locked);

    void remove(int memberId);

    /** One of the lobby's requests, about that member if it needs one. A stock client has none. */
    default void useLobby(int memberId, SplittableRandom random) {}

    /** What would get the seat back if the game crashed now. */
    default Optional<Ticket> ticket() {
        return Optional.empty();
    }

    default boolean isInterrupted() {
        return false;
    }

    void end();

    void leave();

    void poll();

    /** Whether all that it sent has gone, and all that it asked has an outcome. */
    boolean isIdle();
}
