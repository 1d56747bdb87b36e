package dev.waystation.router.core.internal.handshake;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ClientMessage.Hello;
import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.message.FleetMessage;
import dev.waystation.protocol.internal.message.RouterMessage.Welcome;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.Heartbeats;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.memory.MemoryBudget;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.port.EventLog;
import dev.waystation.router.core.internal.port.RouterIdentity;
import dev.waystation.router.core.internal.session.ControlSender;
import dev.waystation.router.core.internal.session.NetworkIds;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import org.jspecify.annotations.Nullable;

/** Answers HELLO: grants features, and lends the client a network id. */
public final class HelloHandler {
    private static final WireString DEFAULT_NAME = WireString.cut("Player", Protocol.MAX_NAME_BYTES);

    private final NetworkIds ids;
    private final RouterIdentity identity;
    private final int maxPayload;
    private final MemoryBudget memory;
    private final Connections connections;
    private final Heartbeats heartbeats;
    private final ControlSender control;
    private final Counters counters;
    private final EventLog log;
    private FleetMessage.@Nullable Home home;

    public HelloHandler(
            RouterIdentity identity,
            LimitsInForce limits,
            NetworkIds ids,
            MemoryBudget memory,
            Connections connections,
            Heartbeats heartbeats,
            ControlSender control,
            Counters counters,
            EventLog log) {
        this.identity = identity;
        this.maxPayload = (int) limits.get(Limit.MAX_PAYLOAD);
        this.ids = ids;
        this.memory = memory;
        this.connections = connections;
        this.heartbeats = heartbeats;
        this.control = control;
        this.counters = counters;
        this.log = log;
    }

    /** Only a router that is in a fleet grants {@link Feature#FLEET}. */
    public void joinFleet(FleetMessage.Home home) {
        this.home = home;
    }

    void greet(Connection connection, int request, Hello hello) throws RequestRefusedException {
        int features = Feature.grant(home == null ? hello.features() & ~Feature.FLEET.mask() : hello.features());
        if (Feature.NO_LINKED_BLOCKS.isIn(features)) {
            connection.dropHistory();
        } else if (memory.histories.held() > memory.pool.budget() / 2) {
            // Histories cannot be given up, so newcomers are refused well before those who play would be closed.
            counters.increment(Counter.REFUSED_HISTORIES);
            throw new RequestRefusedException(
                    ErrorCode.ROUTER_FULL, "the router has no memory for another player; try again later");
        }
        Player player = new Player(ids.take(), hello.playerName().or(DEFAULT_NAME), features, connection.link());
        connections.greeted(connection, player, player.id);
        log.log(EventLog.Topic.CONNECTION, () -> connection + " said hello");
        welcome(connection, player, request);
        if (home != null && Feature.FLEET.isIn(features)) {
            control.send(player, ControlSender.UNASKED, home);
        }
    }

    void welcome(Connection connection, Player player, int request) {
        int features = player.features;
        control.send(
                player,
                request,
                Feature.ROUTER_DETAILS.isIn(features)
                        ? new Welcome(player.id, identity.id(), features, maxPayload, identity.instance())
                        : new Welcome(player.id, identity.id(), features, 0, 0));
        if (Feature.HEARTBEATS.isIn(features) && connection.isServed()) {
            heartbeats.open(connection, Feature.RESUME.isIn(features));
        }
        if (identity.publicAddresses() != null && Feature.PUBLIC_ADDRESSES.isIn(features)) {
            control.send(player, ControlSender.UNASKED, identity.publicAddresses());
        }
    }
}
