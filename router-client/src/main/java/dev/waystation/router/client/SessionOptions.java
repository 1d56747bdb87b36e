package dev.waystation.router.client;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.ClientMessage;
import dev.waystation.protocol.internal.WireString;

/** The session to host. Immutable: each setter returns a changed copy. */
public final class SessionOptions {
    private static final int DEFAULT_SEATS = 8;

    private final WireString name;
    private final int seats;

    private SessionOptions(WireString name, int seats) {
        this.name = name;
        this.seats = seats;
    }

    /**
     * A session with {@value #DEFAULT_SEATS} seats.
     *
     * @throws IllegalArgumentException if the name is empty or over {@value Protocol#MAX_SESSION_NAME_BYTES} bytes
     */
    public static SessionOptions named(String name) {
        if (name.isEmpty()) {
            throw new IllegalArgumentException("the session name is empty; players pick a session by it");
        }
        return new SessionOptions(WireString.of("session name", name, Protocol.MAX_SESSION_NAME_BYTES), DEFAULT_SEATS);
    }

    /** How many members there can be, the host included. */
    public SessionOptions seats(int seats) {
        if (seats < 1 || seats > Protocol.MAX_SEATS) {
            throw new IllegalArgumentException(
                    "a session cannot have " + seats + " seats; use 1 to " + Protocol.MAX_SEATS);
        }
        return new SessionOptions(name, seats);
    }

    ClientMessage toMessage(Settings settings) {
        return new ClientMessage.Register(name, settings.playerName(), settings.build(), seats);
    }
}
