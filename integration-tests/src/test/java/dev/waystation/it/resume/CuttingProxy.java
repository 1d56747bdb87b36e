package dev.waystation.it.resume;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waystation.router.client.RouterAddress;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Stands between one player and a router, on loopback. It reads nothing of what it carries, so it fits every transport. */
public final class CuttingProxy implements AutoCloseable {
    public enum Direction {
        TO_ROUTER,
        TO_PLAYER;

        Direction opposite() {
            return this == TO_ROUTER ? TO_PLAYER : TO_ROUTER;
        }
    }

    /** What the two ends notice of a cut. */
    public enum Manner {
        CLOSE,
        RESET,
        /** Only the player notices. The router's socket stays open until the next cut. */
        ABANDON
    }

    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> abandoned = new ArrayList<>();
    private final RouterAddress router;
    private volatile @Nullable String claimedSource;
    private volatile @Nullable Passage current;
    private volatile boolean refusing;

    public CuttingProxy(RouterAddress router) throws IOException {
        this.router = router;
        threads.execute(this::acceptAll);
    }

    public RouterAddress address() {
        return router.withHost(router.host(), listener.getLocalPort());
    }

    /** Starts each further connection with a PROXY header that names this address. */
    void appearFrom(String source) {
        claimedSource = source;
    }

    /** While this is on, each further connection is closed at once. */
    public void refuse(boolean on) {
        refusing = on;
    }

    /** The latest connection. */
    public Passage passage() {
        Passage passage = current;
        if (passage == null) {
            throw new IllegalStateException("nobody has connected");
        }
        return passage;
    }

    @Override
    public void close() {
        closeQuietly(listener);
        if (current != null) {
            passage().cut(Manner.CLOSE);
        }
        closeAbandoned();
        threads.shutdownNow();
    }

    private void acceptAll() {
        try {
            while (true) {
                Socket player = listener.accept();
                if (refusing) {
                    player.close();
                    continue;
                }
                Passage passage = new Passage(player, new Socket(router.host(), router.port()));
                current = passage;
                passage.start();
            }
        } catch (IOException e) {
            // The proxy has been closed.
        }
    }

    private void closeAbandoned() {
        synchronized (abandoned) {
            abandoned.forEach(CuttingProxy::closeQuietly);
            abandoned.clear();
        }
    }

    private static void closeQuietly(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            // It is closed all the same.
        }
    }

    /** One connection through the proxy. */
    public final class Passage {
        private final Socket player;
        private final Socket upstream;
        private final Map<Direction, Long> allowance = new EnumMap<>(Direction.class);
        private @Nullable Direction swallowed;
        private Manner plannedManner = Manner.CLOSE;
        private boolean cut;

        private Passage(Socket player, Socket upstream) {
            this.player = player;
            this.upstream = upstream;
        }

        /** Passes on exactly this many more bytes in that direction, and then cuts. */
        public synchronized void cutAfter(Direction direction, long bytes, Manner manner) {
            allowance.put(direction, bytes);
            plannedManner = manner;
        }

        /** Passes on nothing more in that direction, not even a close, and no reset in either. */
        public synchronized void swallow(Direction direction) {
            swallowed = direction;
        }

        public synchronized void cut(Manner manner) {
            if (cut) {
                return;
            }
            cut = true;
            closeAbandoned();
            end(player, manner);
            if (manner == Manner.ABANDON) {
                synchronized (abandoned) {
                    abandoned.add(upstream);
                }
            } else {
                end(upstream, manner);
            }
        }

        private void end(Socket socket, Manner manner) {
            try (socket) {
                socket.setSoLinger(manner == Manner.RESET, 0);
            } catch (IOException e) {
                // The other end was first.
            }
        }

        private void start() throws IOException {
            player.setTcpNoDelay(true);
            upstream.setTcpNoDelay(true);
            if (claimedSource != null) {
                String header = "PROXY TCP4 " + claimedSource + " 192.0.2.200 5000 47800\r\n";
                upstream.getOutputStream().write(header.getBytes(US_ASCII));
            }
            threads.execute(() -> carry(Direction.TO_ROUTER, player, upstream));
            threads.execute(() -> carry(Direction.TO_PLAYER, upstream, player));
        }

        private void carry(Direction direction, Socket from, Socket to) {
            byte[] buffer = new byte[16 * 1024];
            try {
                for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
                    to.getOutputStream().write(buffer, 0, admit(direction, count));
                    cutIfSpent(direction);
                }
                passOnEnd(direction, to);
            } catch (IOException e) {
                passOnFailure();
            }
        }

        private synchronized void passOnFailure() {
            if (swallowed == null) {
                cut(Manner.CLOSE);
            }
        }

        private synchronized int admit(Direction direction, int count) {
            if (cut || direction == swallowed) {
                return 0;
            }
            int admitted = (int) Math.min(count, allowance.getOrDefault(direction, Long.MAX_VALUE));
            allowance.computeIfPresent(direction, (unused, left) -> left - admitted);
            return admitted;
        }

        private synchronized void cutIfSpent(Direction direction) {
            if (allowance.getOrDefault(direction, Long.MAX_VALUE) == 0) {
                cut(plannedManner);
            }
        }

        private synchronized void passOnEnd(Direction direction, Socket to) throws IOException {
            if (!cut && direction != swallowed) {
                to.shutdownOutput();
            }
        }
    }
}
