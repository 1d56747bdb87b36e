package dev.waystation.router.portmap;

import dev.waystation.protocol.Fingerprint;
import dev.waystation.protocol.RouterStarter;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A router inside a game, whose port is {@linkplain PortMapping mapped} for as long as it runs. Its session's invite then has
 * the public address. If mapping fails the router runs all the same, for the local network.
 *
 * <pre>{@code
 * MappedRouter router = MappedRouter.of(Router.onLan());
 * Session<String> session = net.host(router, SessionOptions.named("Den").unlisted());
 * // From onJoined on:
 * show(session.invite().orElseThrow(), router.status().message());
 * }</pre>
 */
public final class MappedRouter implements RouterStarter {
    private final RouterStarter router;
    private volatile @Nullable PortMapping latest;

    private MappedRouter(RouterStarter router) {
        this.router = router;
    }

    /** Nothing is started or sent until {@link #start}. */
    public static MappedRouter of(RouterStarter router) {
        return new MappedRouter(router);
    }

    /** Of the router that was started last. It does not block, and is safe from any thread. */
    public MappingStatus status() {
        PortMapping mapping = latest;
        return mapping == null ? MappingStatus.SEARCHING : mapping.status();
    }

    @Override
    public Running start() throws IOException {
        return map(router.start());
    }

    /** The port is mapped at once, since the other members must know the public address before they need it. */
    @Override
    public Running standBy() throws IOException {
        return map(router.standBy());
    }

    private Running map(Running running) throws IOException {
        PortMapping mapping = PortMapping.open(running);
        latest = mapping;
        return new Mapped(running, mapping);
    }

    private record Mapped(Running router, PortMapping mapping) implements Running {
        @Override
        public InetSocketAddress localAddress() {
            return router.localAddress();
        }

        @Override
        public InetSocketAddress lanAddress() {
            return router.lanAddress();
        }

        @Override
        public Optional<InetSocketAddress> mappedAddress() {
            return mapping.status().publicAddress();
        }

        @Override
        public OptionalInt udpPort() {
            return router.udpPort();
        }

        @Override
        public Optional<Fingerprint> fingerprint() {
            return router.fingerprint();
        }

        @Override
        public void markEmbedded() {
            router.markEmbedded();
        }

        @Override
        public void takeOver() {
            router.takeOver();
        }

        /** The router first, so that its farewells still have a way out. */
        @Override
        public void close() {
            try (mapping) {
                router.close();
            }
        }
    }
}
