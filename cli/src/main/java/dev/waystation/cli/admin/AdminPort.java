package dev.waystation.cli.admin;

import dev.waystation.router.admin.AdminConfig;
import dev.waystation.router.admin.AdminServer;
import dev.waystation.router.admin.ManagedRouter;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens a router's admin port, and takes it over if a predecessor that is draining still holds it. */
public final class AdminPort {
    private static final Logger LOG = LoggerFactory.getLogger(AdminPort.class);

    /** Java frees a port at its selector's next turn, which can be just after the predecessor has answered. */
    private static final int TAKE_OVER_TRIES = 40;

    private static final int TAKE_OVER_PAUSE_MILLIS = 50;

    private AdminPort() {}

    /**
     * Blocks until it listens. Returns null if the options ask for no admin port.
     *
     * @param routerHost null for every address
     * @throws IOException if the port cannot be had
     */
    public static @Nullable AdminServer open(
            AdminOptions options, @Nullable InetAddress routerHost, ManagedRouter router)
            throws IOException, InterruptedException {
        Optional<AdminConfig> config = options.config(routerHost);
        if (config.isEmpty()) {
            return null;
        }
        boolean madeWay = false;
        for (int tries = 1; ; tries++) {
            try {
                return config.get().start(router);
            } catch (IOException e) {
                madeWay = madeWay
                        || options.client(routerHost)
                                .map(AdminPort::askToMakeWay)
                                .orElse(false);
                if (!madeWay || tries == TAKE_OVER_TRIES) {
                    throw new IOException(
                            e.getMessage()
                                    + "; check --admin-host, choose another --admin-port, or drain the router that has it",
                            e);
                }
                Thread.sleep(TAKE_OVER_PAUSE_MILLIS);
            }
        }
    }

    private static boolean askToMakeWay(AdminClient holder) {
        OptionalInt moved = holder.askToMakeWay();
        moved.ifPresent(other -> LOG.info("the draining router made way, and its admin port is now {}", other));
        return moved.isPresent();
    }
}
