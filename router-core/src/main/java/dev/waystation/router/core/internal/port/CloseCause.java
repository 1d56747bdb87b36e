package dev.waystation.router.core.internal.port;

import dev.waystation.protocol.internal.message.Farewell;
import dev.waystation.protocol.internal.message.LeaveCause;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.internal.port.EventLog.Topic;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Why a connection ends: how that is counted, logged, and told to the client. */
public enum CloseCause {
    BY_CLIENT(Counter.CLOSED_BY_CLIENT, Topic.CONNECTION, null),
    LOST(Counter.CLOSED_LOST, Topic.CONNECTION, null),
    DEAD(Counter.CLOSED_DEAD, Topic.CONNECTION, null),
    SILENT(Counter.CLOSED_SILENT, Topic.CONNECTION, Farewell.TIMED_OUT),
    GRACE_OVER(Counter.CLOSED_GRACE_OVER, Topic.CONNECTION, null),
    NO_SEAT(Counter.CLOSED_NO_SEAT, Topic.REFUSAL, Farewell.NO_SEAT),
    /** The router's own mistake. */
    FAILED(Counter.CLOSED_LOST, Topic.CONNECTION, Farewell.NO_SEAT),
    FRAMING_ERROR(Counter.CLOSED_FRAMING_ERROR, Topic.REFUSAL, Farewell.PROTOCOL_ERROR),
    TOO_LARGE(Counter.CLOSED_TOO_LARGE, Topic.LIMIT, Farewell.PROTOCOL_ERROR),
    HELLO_TOO_LARGE(Counter.CLOSED_HELLO_TOO_LARGE, Topic.REFUSAL, Farewell.PROTOCOL_ERROR),
    HELLO_TIMEOUT(Counter.CLOSED_HELLO_TIMEOUT, Topic.REFUSAL, Farewell.PROTOCOL_ERROR),
    HANDSHAKE_FAILED(Counter.CLOSED_HANDSHAKE_FAILED, Topic.REFUSAL, Farewell.PROTOCOL_ERROR),
    DENIED(Counter.CLOSED_DENIED, Topic.REFUSAL, Farewell.ACCESS_DENIED),
    NOT_ALLOWED(Counter.CLOSED_NOT_ALLOWED, Topic.REFUSAL, Farewell.ACCESS_DENIED),
    SIGN_IN_FAILED(Counter.CLOSED_SIGN_IN_FAILED, Topic.REFUSAL, Farewell.ACCESS_DENIED),
    ROUTER_FULL(Counter.CLOSED_ROUTER_FULL, Topic.LIMIT, Farewell.ROUTER_FULL),
    ADDRESS_FULL(Counter.CLOSED_ADDRESS_FULL, Topic.LIMIT, Farewell.ROUTER_FULL),
    TOO_SLOW(Counter.CLOSED_TOO_SLOW, Topic.LIMIT, Farewell.TOO_SLOW),
    OUT_OF_MEMORY(Counter.CLOSED_OUT_OF_MEMORY, Topic.LIMIT, Farewell.ROUTER_FULL),
    ROUTER_STOPPING(Counter.CLOSED_ROUTER_STOPPING, Topic.DETAIL, Farewell.ROUTER_STOPPING);

    public final Counter counter;
    public final Topic topic;
    public final @Nullable Farewell farewell;

    CloseCause(Counter counter, Topic topic, @Nullable Farewell farewell) {
        this.counter = counter;
        this.topic = topic;
        this.farewell = farewell;
    }

    /** The cause once a socket has failed: because the system gave up on a silent peer, or in any other way. */
    public CloseCause afterFailure(boolean timedOut) {
        if (this != BY_CLIENT) {
            return this;
        }
        return timedOut ? DEAD : LOST;
    }

    /** Whether the player may be back. A client that means to go says so before it closes. */
    public boolean isAccident() {
        return this == BY_CLIENT || this == LOST || this == DEAD || this == SILENT;
    }

    public LeaveCause leaveCause() {
        return switch (this) {
            case BY_CLIENT -> LeaveCause.LEFT;
            case DEAD, SILENT, GRACE_OVER -> LeaveCause.TIMED_OUT;
            case TOO_SLOW, OUT_OF_MEMORY -> LeaveCause.TOO_SLOW;
            case DENIED, NOT_ALLOWED -> LeaveCause.REMOVED;
            default -> LeaveCause.LOST;
        };
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
