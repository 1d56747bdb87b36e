package dev.waystation.protocol.internal.message;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.wire.PayloadException;

/**
 * What a session's creator can choose with {@link Feature#SHARED_STATE}. A number that is 0 sets no rule.
 *
 * @param spectators how many may watch
 * @param authority whether members' messages reach only the owner, who alone writes the maps and admits newcomers
 * @param maxLagBytes how much may wait for a member before it is removed, in place of holding its senders back
 * @param ownerGraceMillis how long the owner may be away before the session passes on
 */
public record SessionRules(
        int spectators, boolean authority, int maxMessageBytes, int maxLagBytes, int ownerGraceMillis) {
    public static final SessionRules NONE = new SessionRules(0, false, 0, 0, 0);

    /** Well above what a client may leave unacknowledged. */
    public static final int MIN_LAG_BYTES = 256 * 1024;

    /** Whether a client without the feature could break a rule unknowingly, or take a spectator for a player. */
    public boolean needFeature() {
        return spectators > 0 || authority || maxMessageBytes > 0 || maxLagBytes > 0;
    }

    /** Two of the largest messages fit in the lag beside what awaits an acknowledgement, so that they remove no reader. */
    public int largestMessage() {
        return Math.min(
                maxMessageBytes > 0 ? maxMessageBytes : Protocol.MAX_PAYLOAD_BYTES,
                maxLagBytes > 0 ? maxLagBytes / 4 : Protocol.MAX_PAYLOAD_BYTES);
    }

    public static SessionRules read(PayloadReader in) throws PayloadException {
        SessionRules rules = new SessionRules(in.u16(), in.bool(), in.u32(), in.u32(), in.u32());
        if (rules.maxMessageBytes < 0
                || rules.ownerGraceMillis < 0
                || (rules.maxLagBytes != 0 && rules.maxLagBytes < MIN_LAG_BYTES)) {
            throw new PayloadException("a rule of the session is out of range");
        }
        return rules;
    }

    public PayloadWriter writeTo(PayloadWriter out) {
        return out.u16(spectators)
                .bool(authority)
                .u32(maxMessageBytes)
                .u32(maxLagBytes)
                .u32(ownerGraceMillis);
    }
}
