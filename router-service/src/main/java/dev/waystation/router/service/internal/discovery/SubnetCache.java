package dev.waystation.router.service.internal.discovery;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;

/** This machine's subnets for the event loop, fetched again in the background so that a new network is noticed. */
public final class SubnetCache implements Supplier<List<Subnet>> {
    private static final long FRESH_NANOS = SECONDS.toNanos(5);

    private final Executor background;
    private volatile List<Subnet> subnets = Subnet.ofThisMachine();
    private long fetchedAt = System.nanoTime();

    public SubnetCache(Executor background) {
        this.background = background;
    }

    @Override
    public List<Subnet> get() {
        if (System.nanoTime() - fetchedAt > FRESH_NANOS) {
            fetchedAt = System.nanoTime();
            try {
                background.execute(() -> subnets = Subnet.ofThisMachine());
            } catch (RejectedExecutionException e) {
                // The background thread is behind, so the old list serves a while longer.
            }
        }
        return subnets;
    }
}
