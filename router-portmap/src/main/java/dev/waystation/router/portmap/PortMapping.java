package dev.waystation.router.portmap;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waystation.protocol.RouterStarter;
import dev.waystation.router.portmap.MappingStatus.Kind;
import dev.waystation.router.portmap.internal.NatPmpGateway;
import dev.waystation.router.portmap.internal.Port;
import dev.waystation.router.portmap.internal.UpnpSearch;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Keeps the port of a running router forwarded by the home's gateway. A daemon thread renews the mapping, or tries again, every
 * minute, and logs each change through SLF4J. Every method is safe from any thread. A game that hosts uses {@link MappedRouter}.
 */
public final class PortMapping implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PortMapping.class);
    private static final int PATIENCE_MILLIS = 5000;

    private final CountDownLatch tried = new CountDownLatch(1);
    private final CountDownLatch closing = new CountDownLatch(1);
    private final CountDownLatch released = new CountDownLatch(1);
    private volatile MappingStatus status = MappingStatus.SEARCHING;

    private PortMapping() {}

    /** Blocks until the first try has ended, and for five seconds at most. A failure is no exception, but a {@link #status}. */
    public static PortMapping open(RouterStarter.Running router) {
        List<Port> ports = new ArrayList<>(
                List.of(new Port(Port.Protocol.TCP, router.localAddress().getPort())));
        router.udpPort().ifPresent(port -> ports.add(new Port(Port.Protocol.UDP, port)));
        return open(
                new Mapper(List.of(NatPmpGateway::find, UpnpSearch::find), ports),
                () -> router.lanAddress().getAddress());
    }

    static PortMapping open(Mapper mapper, Supplier<InetAddress> local) {
        PortMapping mapping = new PortMapping();
        Thread thread = new Thread(() -> mapping.keep(mapper, local), "waystation-port-mapping");
        thread.setDaemon(true);
        thread.start();
        await(mapping.tried, PATIENCE_MILLIS);
        return mapping;
    }

    /** As of the last try. */
    public MappingStatus status() {
        return status;
    }

    /** Has the gateway remove the mapping, and blocks for five seconds at most. Calling it again does nothing. */
    @Override
    public void close() {
        closing.countDown();
        await(released, PATIENCE_MILLIS);
    }

    private void keep(Mapper mapper, Supplier<InetAddress> local) {
        try {
            do {
                MappingStatus now = mapper.refresh(local.get());
                if (!now.equals(status)) {
                    LOG.atLevel(now.kind() == Kind.MAPPED ? Level.INFO : Level.WARN)
                            .log("{}", now.message());
                }
                status = now;
                tried.countDown();
            } while (!await(closing, mapper.pause().toMillis()));
        } finally {
            mapper.release();
            status = MappingStatus.without(Kind.CLOSED, "the port is no longer mapped");
            released.countDown();
        }
    }

    /** False if the time ran out. An interrupt ends the wait, and is kept for the caller. */
    private static boolean await(CountDownLatch latch, long millis) {
        try {
            return latch.await(millis, MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }
}
