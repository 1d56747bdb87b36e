package dev.waystation.relay.internal.ledger;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.relay.DockRecord.Party;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.protocol.relay.Refusal.Cause;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The parts of an answer that depend on the command. */
public record Verdict(@Nullable Refusal refusal, @Nullable Instant startAt, long moveFloor, boolean recovered) {
    public static final Verdict DONE = new Verdict(null, null, 0, false);

    public static Verdict refused(Cause cause, String words) {
        return new Verdict(new Refusal(cause, words), null, 0, false);
    }

    /** What the words of a refusal call the other party. */
    static String name(Party party) {
        return party.handle().isEmpty() ? "the other player" : Printable.escape(party.handle());
    }
}
