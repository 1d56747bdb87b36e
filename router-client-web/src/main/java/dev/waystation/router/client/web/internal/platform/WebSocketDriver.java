package dev.waystation.router.client.web.internal.platform;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.internal.platform.ConnectionHandler;
import dev.waystation.router.client.internal.platform.Platform;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.typedarrays.Int8Array;
import org.teavm.jso.websocket.CloseEvent;
import org.teavm.jso.websocket.WebSocket;

/**
 * Serves one connection on the browser's WebSocket. That cannot be told to stop reading, so what arrives is bounded by the
 * link's credit alone, which every router with a WebSocket keeps to.
 */
final class WebSocketDriver {
    private static final int OPEN = 1;
    private static final int NORMAL_CLOSURE = 1000;

    /** The browser would take any amount, and then a heartbeat would wait behind it. */
    private static final int MAX_BUFFERED_BYTES = 256 * 1024;

    /** No event tells that the browser's buffer has drained. */
    private static final long DRAIN_NANOS = MILLISECONDS.toNanos(4);

    /** One for all drivers, since sending copies it. */
    private static final ByteBuffer output = ByteBuffer.allocate(32 * 1024);

    private final ConnectionHandler handler;
    private @Nullable WebSocket socket;
    private @Nullable Runnable cancelTimer;
    private long timerAt;
    private boolean woken;
    private boolean connected;
    private boolean released;

    WebSocketDriver(ConnectionHandler handler) {
        this.handler = handler;
    }

    /** All that the game sends in one frame goes out together. */
    void wake() {
        if (!woken) {
            woken = true;
            EventLoop.soon(() -> serve(() -> woken = false));
        }
    }

    /** Takes note of an event, and then does whatever the connection wants. If anything is thrown, the connection is over. */
    private void serve(Runnable event) {
        if (released) {
            return;
        }
        boolean goesOn = false;
        try {
            event.run();
            goesOn = takeTurn();
        } finally {
            if (!goesOn) {
                release();
            }
        }
    }

    private boolean takeTurn() {
        if (socket == null && !open()) {
            return false;
        }
        long wait = handler.checkDeadlines();
        if (socket != null && socket.getReadyState() == OPEN && connected && !write(socket)) {
            wait = Math.min(wait, DRAIN_NANOS);
        }
        if (handler.isFinished()) {
            return false;
        }
        wakeWithin(wait);
        return true;
    }

    private boolean open() {
        RouterAddress router = handler.prepare();
        if (router == null) {
            return false;
        }
        try {
            socket = newSocket(router);
        } catch (IOException e) {
            handler.ended(e);
            return false;
        }
        socket.setBinaryType("arraybuffer");
        socket.onOpen(event -> serve(() -> {
            connected = true;
            handler.connected(InetSocketAddress.createUnresolved(router.host(), router.port()));
        }));
        socket.onMessage(event -> serve(() -> {
            byte[] bytes = new Int8Array(event.getDataAsArray()).copyToJavaArray();
            handler.received(bytes, 0, bytes.length);
        }));
        socket.onClose(event -> serve(() -> handler.ended(problemOf(event))));
        return true;
    }

    private static WebSocket newSocket(RouterAddress router) throws IOException {
        if (!router.transport().isWebSocket()) {
            throw new IOException("a browser has only WebSockets; use the router's ws:// or wss:// address");
        } else if (router.pin().isPresent()) {
            throw new IOException("a browser cannot pin a certificate; the router needs one from an authority");
        }
        try {
            return new WebSocket(router.toString());
        } catch (RuntimeException e) {
            throw new IOException("the browser does not allow it, as it allows no ws:// on an https:// page", e);
        }
    }

    private @Nullable IOException problemOf(CloseEvent event) {
        if (!connected) {
            // Browsers hide the cause from scripts, and show it only in their console.
            return new IOException(
                    "it is down, its certificate is not trusted, or it does not allow this page's origin");
        }
        return event.wasClean() ? null : new IOException("the connection broke");
    }

    /** Returns whether there is nothing more to write. */
    private boolean write(WebSocket to) {
        while (to.getBufferedAmount() < MAX_BUFFERED_BYTES) {
            output.clear();
            handler.takeOutput(output);
            if (output.position() == 0) {
                // A browser drops whatever arrives after close(), so the router's last word has to come first.
                if (!handler.awaitsLeft() && handler.isOutputComplete()) {
                    to.close(NORMAL_CLOSURE);
                }
                return true;
            }
            to.send(Bytes.view(output.array(), 0, output.position()));
        }
        return false;
    }

    /** A timer that fires too early costs only a turn, so one is replaced only by an earlier one. */
    private void wakeWithin(long nanos) {
        long at = System.nanoTime() + nanos;
        if (nanos == Platform.FOREVER || (cancelTimer != null && timerAt - at <= 0)) {
            return;
        }
        stopTimer();
        timerAt = at;
        cancelTimer = EventLoop.after(nanos, () -> serve(() -> cancelTimer = null));
    }

    private void stopTimer() {
        if (cancelTimer != null) {
            cancelTimer.run();
        }
    }

    private void release() {
        released = true;
        stopTimer();
        if (socket != null) {
            socket.close();
        }
        handler.release();
    }
}
