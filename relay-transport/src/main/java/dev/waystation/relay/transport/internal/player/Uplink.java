package dev.waystation.relay.transport.internal.player;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.protocol.relay.PlayerMessage.Call;
import dev.waystation.relay.transport.internal.json.Json;
import dev.waystation.relay.transport.internal.wire.MessageCosts;
import dev.waystation.relay.transport.internal.wire.TokenBucket;
import dev.waystation.relay.transport.internal.wire.Wire;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What waits for the hub: the latest message of each kind, until the line and the player's allowance have room. */
final class Uplink {
    /** The relay repeats a call every second, which would bury a slow line under copies of a large craft. */
    private static final long REPEAT_NANOS = SECONDS.toNanos(10);

    private final Map<Class<?>, byte[]> waiting = new LinkedHashMap<>();
    private final TokenBucket allowance;
    private @Nullable Call unanswered;
    private long calledAt;

    Uplink(TokenBucket allowance) {
        this.allowance = allowance;
    }

    /** Throws {@link IllegalArgumentException} for a message that the hub cannot be sent. */
    void add(PlayerMessage message, int routerMaxBytes, long now) {
        if (message instanceof Call call
                && unanswered != null
                && unanswered.number() == call.number()
                && now - calledAt < REPEAT_NANOS) {
            return;
        }
        byte[] json = Json.write(message);
        int limit = Math.min(
                routerMaxBytes,
                message instanceof PlayerMessage.Report ? Wire.MAX_REPORT_BYTES : Wire.MAX_MESSAGE_BYTES);
        if (json.length > limit) {
            throw new IllegalArgumentException("it has " + json.length + " bytes; the limit is " + limit);
        }
        if (message instanceof Call call) {
            unanswered = call;
            calledAt = now;
        }
        waiting.put(message.getClass(), json);
    }

    boolean isWaiting() {
        return !waiting.isEmpty();
    }

    void answered(long number) {
        if (unanswered != null && unanswered.number() == number) {
            unanswered = null;
            waiting.remove(Call.class);
        }
    }

    /** Forgets what was meant for the last connection. A hello is sent at once, where the relay would wait a second. */
    void reconnected(long now) {
        Call call = unanswered;
        waiting.clear();
        unanswered = null;
        if (call != null && call.command() instanceof Command.Hello) {
            add(call, Wire.MAX_MESSAGE_BYTES, now);
        }
    }

    void flush(HubConnection connection, long now) {
        for (Iterator<Map.Entry<Class<?>, byte[]>> next = waiting.entrySet().iterator(); next.hasNext(); ) {
            Map.Entry<Class<?>, byte[]> message = next.next();
            double cost = MessageCosts.cost(message.getValue().length, message.getKey() == PlayerMessage.Report.class);
            if (connection.isBackedUp() || !allowance.take(cost, now)) {
                return;
            }
            connection.sendToHub(message.getValue());
            next.remove();
        }
    }

    /** On leaving, when the last call may be the copy of a stack. The hub's allowance has room for this much. */
    void flushAll(HubConnection connection) {
        waiting.values().forEach(connection::sendToHub);
        waiting.clear();
    }
}
