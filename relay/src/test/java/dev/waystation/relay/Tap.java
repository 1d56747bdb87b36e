package dev.waystation.relay;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.HubMessage.Answer;
import dev.waystation.protocol.relay.HubMessage.Docks;
import dev.waystation.protocol.relay.HubMessage.Presence;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.protocol.relay.Refusal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Reads a link, and keeps both the messages and what they add up to. */
final class Tap {
    private static final long PATIENCE_NANOS = SECONDS.toNanos(60);

    final RelayLink link;
    final Deque<HubMessage> messages = new ArrayDeque<>();
    final Map<String, CraftReport> reports = new HashMap<>();
    final Map<String, Presence> roster = new HashMap<>();
    Docks docks;
    Refusal closed;
    boolean askedWho;

    private Answer answer;
    private long calls;

    Tap(RelayLink link) {
        this.link = link;
    }

    static void await(String what, BooleanSupplier condition) {
        for (long start = System.nanoTime(); !condition.getAsBoolean(); LockSupport.parkNanos(100_000)) {
            if (System.nanoTime() - start > PATIENCE_NANOS) {
                throw new AssertionError("gave up waiting for " + what);
            }
        }
    }

    /** Reads until the condition holds. */
    void until(String what, BooleanSupplier condition) {
        await(what, () -> {
            read();
            return condition.getAsBoolean();
        });
    }

    void read() {
        for (HubMessage message = link.poll(); message != null; message = link.poll()) {
            messages.add(message);
            if (message instanceof HubMessage.Report report) {
                reports.put(report.report().owner(), report.report());
            } else if (message instanceof Presence presence) {
                roster.put(presence.owner(), presence);
            } else if (message instanceof Docks newer) {
                docks = newer;
            } else if (message instanceof Answer given) {
                answer = given;
                docks = given.docks();
                askedWho = false;
            } else if (message instanceof HubMessage.Closed farewell) {
                closed = farewell.reason();
            } else if (message instanceof HubMessage.WhoIsThere) {
                askedWho = true;
            }
        }
    }

    void awaitWhoIsThere() {
        until("the hub to ask who is there", () -> askedWho);
    }

    Answer call(Command command) {
        return call(new PlayerMessage.Call(++calls, command));
    }

    Answer call(PlayerMessage.Call call) {
        answer = null;
        link.send(call);
        until("the answer to " + call, () -> answer != null && answer.number() == call.number());
        return answer;
    }

    void report(CraftReport report) {
        link.send(new PlayerMessage.Report(report));
    }

    String owner() {
        return link.owner();
    }

    boolean seesLive(String owner) {
        return roster.containsKey(owner) && roster.get(owner).status() == HubMessage.Status.LIVE;
    }
}
