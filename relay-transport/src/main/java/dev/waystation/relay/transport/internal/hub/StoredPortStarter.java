package dev.waystation.relay.transport.internal.hub;

import dev.waystation.protocol.RouterStarter;
import dev.waystation.relay.transport.WorldStorage;
import java.io.IOException;
import java.util.Map;
import java.util.function.IntFunction;

/** Starts a hub's own router on the port that it had last time, which its invites name. */
public final class StoredPortStarter implements RouterStarter {
    private static final String PORT_SETTING = "port";
    private static final int MAX_PORT = 0xFFFF;

    private final IntFunction<RouterStarter> routerOnPort;
    private final WorldStorage storage;
    private int port;

    public StoredPortStarter(IntFunction<RouterStarter> routerOnPort, WorldStorage storage) {
        this.routerOnPort = routerOnPort;
        this.storage = storage;
    }

    /** Only the first start uses the storage, and the hub's threads are not running then. */
    @Override
    public synchronized Running start() throws IOException {
        if (port != 0) {
            return routerOnPort.apply(port).start();
        }
        int stored = storedPort();
        Running router = routerOnPort.apply(stored).start();
        try {
            port = router.localAddress().getPort();
            if (port != stored) {
                storage.putSettings(Map.of(PORT_SETTING, Integer.toString(port)));
            }
            return router;
        } catch (IOException e) {
            router.close();
            throw e;
        }
    }

    private int storedPort() throws IOException {
        String text = storage.settings().getOrDefault(PORT_SETTING, "0");
        if (!text.matches("[0-9]{1,5}") || Integer.parseInt(text) > MAX_PORT) {
            throw new IOException("the world's stored port is not a number from 0 to " + MAX_PORT);
        }
        return Integer.parseInt(text);
    }
}
