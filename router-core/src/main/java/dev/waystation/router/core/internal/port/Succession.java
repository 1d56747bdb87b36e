package dev.waystation.router.core.internal.port;

import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.message.FleetMessage;
import java.util.List;
import java.util.function.Consumer;

/** What a fleet adds for a session that outlives its router. Every call and every answer is on the core's thread. */
public interface Succession {
    /** That of a router without a fleet. */
    Succession NONE = new Succession() {
        @Override
        public List<FleetMessage.Addresses> successors(int session) {
            return List.of();
        }

        @Override
        public boolean canMove() {
            return false;
        }

        @Override
        public boolean hasEntered(long changedAt) {
            return true;
        }

        @Override
        public void fence(Epoch epoch, InviteCode code, Consumer<Verdict> answer) {
            answer.accept(Verdict.GRANTED);
        }
    };

    /** Whether an epoch may start on this router. */
    enum Verdict {
        GRANTED,
        /** It may start, but not with its code, which another session has by now. */
        CODE_TAKEN,
        /** Never: another router has this epoch or a later one. */
        OVERTAKEN,
        /** Ask again. The directory is away, or the session's router still runs and has half of its players. */
        NOT_NOW
    }

    /** A few other routers of the fleet, the first choice first. While the directory is away, they stay as they were. */
    List<FleetMessage.Addresses> successors(int session);

    /** Whether successors could take a session now. Once this router has left the fleet, it is whether they could then. */
    boolean canMove();

    /** Whether the directory has had a write that began after this time, on the loop's clock. */
    boolean hasEntered(long changedAt);

    /**
     * Asks for an epoch to which a quorum has committed, and answers once, within about a second for each id. A grant is lasting: the
     * session's earlier routers give it up.
     */
    void fence(Epoch epoch, InviteCode code, Consumer<Verdict> answer);
}
