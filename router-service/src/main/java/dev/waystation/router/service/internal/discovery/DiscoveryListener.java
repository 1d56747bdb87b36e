package dev.waystation.router.service.internal.discovery;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.io.IOException;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Opens a router's discovery port once, which for a router on standby is when it takes over. To bind the port earlier and
 * keep silent would swallow probes, since of the sockets that share it only one gets a probe that is not a broadcast.
 */
public final class DiscoveryListener {
    /** Binds the port, and returns its number. */
    public interface Binder {
        int bind() throws IOException;
    }

    @GuardedBy("this")
    private @Nullable Binder pending;

    private volatile OptionalInt port = OptionalInt.empty();

    /** The binder is null for a router without discovery. */
    public DiscoveryListener(@Nullable Binder binder) {
        pending = binder;
    }

    public synchronized void open() throws IOException {
        Binder binder = pending;
        pending = null;
        if (binder != null) {
            port = OptionalInt.of(binder.bind());
        }
    }

    /** For a router that is about to stop: the port is not opened any more. */
    public synchronized void cancel() {
        pending = null;
    }

    public OptionalInt port() {
        return port;
    }
}
