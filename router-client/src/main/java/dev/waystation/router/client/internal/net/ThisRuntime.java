package dev.waystation.router.client.internal.net;

import dev.waystation.router.client.internal.platform.Platform;

/** What a game runs on unless it says otherwise. In a browser these methods are replaced. */
public final class ThisRuntime {
    private ThisRuntime() {}

    public static Platform platform() {
        return SocketPlatform.INSTANCE;
    }

    public static long heapBytes() {
        return Runtime.getRuntime().maxMemory();
    }
}
