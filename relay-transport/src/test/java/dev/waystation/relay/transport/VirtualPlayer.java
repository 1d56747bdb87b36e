package dev.waystation.relay.transport;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.HubMessage.Answer;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.transport.internal.wire.SigningKey;
import dev.waystation.router.client.Invite;
import dev.waystation.router.testkit.Machine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A game on a real link, which says hello when asked and, while it is awake, refreshes once a second. */
final class VirtualPlayer {
    final Machine machine;
    final NetworkLink link;
    final Map<String, CraftReport> reports = new HashMap<>();
    final Map<String, Status> statuses = new HashMap<>();
    final List<HubMessage> received = new ArrayList<>();
    boolean awake = true;
    boolean greeted;
    String farewell;

    private final VirtualWorld world;
    private final String name;
    private final Runnable step = this::step;
    private Duration refreshedAt = Duration.ZERO;
    private Answer answer;
    private long calls;

    VirtualPlayer(VirtualWorld world, String name, Invite invite, String password, SigningKey identity) {
        this.world = world;
        this.name = name;
        this.machine = world.net.machine(name);
        this.link = new NetworkLink(VirtualWorld.gameOn(machine), invite, password, new Identity(identity));
        world.steps.add(step);
    }

    String owner() {
        return link.owner();
    }

    void report(CraftReport report) {
        link.send(new PlayerMessage.Report(report));
    }

    void startCall(Command command) {
        link.send(new PlayerMessage.Call(++calls, command));
    }

    Answer awaitAnswer() {
        world.runUntil(() -> answer != null && answer.number() == calls);
        return answer;
    }

    Answer call(Command command) {
        startCall(command);
        return awaitAnswer();
    }

    /** Stops the whole program, its link's thread included. */
    void suspend() {
        world.steps.remove(step);
    }

    void resume() {
        world.steps.add(step);
    }

    private void step() {
        link.engine.reconnector.step();
        if (!awake) {
            return;
        }
        for (HubMessage message = link.poll(); message != null; message = link.poll()) {
            receive(message);
        }
        if (greeted && world.net.elapsed().minus(refreshedAt).toSeconds() >= 1) {
            refreshedAt = world.net.elapsed();
            link.send(new PlayerMessage.Refresh(answer.docks().revision()));
        }
    }

    private void receive(HubMessage message) {
        received.add(message);
        if (message instanceof HubMessage.Report report) {
            reports.put(report.report().owner(), report.report());
        } else if (message instanceof HubMessage.Presence presence) {
            statuses.put(presence.owner(), presence.status());
        } else if (message instanceof Answer given) {
            answer = given;
            greeted = true;
        } else if (message instanceof HubMessage.WhoIsThere) {
            greeted = false;
            startCall(new Command.Hello(name, 0, 0));
        } else if (message instanceof HubMessage.Closed closed) {
            farewell = closed.reason().message();
        }
    }
}
