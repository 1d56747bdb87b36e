package dev.waystation.benchmarks.fleet;

import dev.waystation.benchmarks.router.Sink;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.router.core.FleetDirectory;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.RouterCore;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.port.Directory;
import dev.waystation.router.core.internal.port.RouterIdentity;
import dev.waystation.router.core.internal.port.Slab;
import dev.waystation.router.fleet.PostgresDirectory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A router that is full of open sessions: the real core and the real directory, with hosts who need no sockets. */
final class Crowd implements AutoCloseable {
    static final int SESSIONS = 10_000;
    static final String BUILD = "bench/1";

    private final FleetDirectory directory;

    /** Each region has one mode, so some pairs of common properties never meet. */
    Crowd(String database, String address, int seed) {
        directory = PostgresDirectory.open(database, List.of(address));
        Limits limits = Limits.defaults().with(Limit.SESSIONS, SESSIONS).with(Limit.CONNECTIONS, SESSIONS);
        Random random = new Random(seed);
        RouterCore core =
                new RouterCore(RouterIdentity.of("crowd", seed), limits, Slab.Source.HEAP, random, (topic, line) -> {});
        for (int i = 0; i < SESSIONS; i++) {
            int region = random.nextInt(4);
            host(core, Map.of("region", "r" + region, "mode", "m" + region % 2, "map", "p" + random.nextInt(20)));
        }
        core.joinFleet((Directory) directory, task -> {});
    }

    @Override
    public void close() {
        directory.close();
    }

    private static void host(RouterCore core, Map<String, String> properties) {
        WireString name = WireString.cut("A game in the crowd", 63);
        SessionConfig terms = new SessionConfig(
                name, WireString.cut(BUILD, 63), 4, false, false, 0, SecretBytes.EMPTY, PropertySet.of(properties));
        Connection host = core.accept(new Sink(), new InetSocketAddress(InetAddress.getLoopbackAddress(), 1), 0);
        for (ClientMessage message : List.of(
                new ClientMessage.Hello(
                        name, FrameHeader.VERSION, Feature.NO_LINKED_BLOCKS.mask() | Feature.LOBBY.mask()),
                new LobbyRequest.Create(terms, PropertySet.EMPTY, null))) {
            core.received(host, ByteBuffer.wrap(message.toFrame().array()), 0);
        }
        core.flush(0);
    }
}
