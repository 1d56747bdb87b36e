package dev.waystation.router.client.internal.net;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waystation.protocol.internal.link.KeepAlive;
import dev.waystation.router.client.internal.platform.Platform;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NoRouteToHostException;
import java.net.SocketOption;
import java.net.StandardSocketOptions;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Connects to whichever of a host's addresses answers first, as RFC 8305 describes. An attempt stays open while later ones
 * start, since its first packet may only have been lost.
 */
final class Dialler {
    private static final long STAGGER_NANOS = MILLISECONDS.toNanos(250);
    private static final int MAX_ADDRESSES = 16;
    private static final int SILENT_SECONDS = 60;

    private final SelectorLoop loop;
    private final Deque<InetSocketAddress> untried = new ArrayDeque<>();
    private final List<SocketChannel> attempts = new ArrayList<>();
    private @Nullable IOException failure;
    private long nextAt = System.nanoTime();

    Dialler(SelectorLoop loop, InetAddress[] addresses, int port) {
        this.loop = loop;
        interleave(addresses).forEach(address -> untried.add(new InetSocketAddress(address, port)));
    }

    /** The families take turns, so that one which is broken costs one pause. */
    static List<InetAddress> interleave(InetAddress[] addresses) {
        Deque<InetAddress> first = new ArrayDeque<>();
        Deque<InetAddress> second = new ArrayDeque<>();
        for (InetAddress address : addresses) {
            (address instanceof Inet4Address == addresses[0] instanceof Inet4Address ? first : second).add(address);
        }
        List<InetAddress> order = new ArrayList<>();
        while (order.size() < Math.min(addresses.length, MAX_ADDRESSES)) {
            order.add((second.isEmpty() || (order.size() % 2 == 0 && !first.isEmpty()) ? first : second).remove());
        }
        return order;
    }

    /** Returns the socket that connected, which is then the caller's to close. */
    SocketChannel connect() throws IOException {
        try {
            return race();
        } finally {
            for (SocketChannel loser : attempts) {
                loser.close();
            }
        }
    }

    private SocketChannel race() throws IOException {
        while (true) {
            if (!untried.isEmpty() && nextAt - System.nanoTime() <= 0) {
                start(untried.remove());
            }
            for (SocketChannel attempt : List.copyOf(attempts)) {
                if (hasConnected(attempt)) {
                    attempts.remove(attempt);
                    return attempt;
                }
            }
            if (failure != null && attempts.isEmpty() && untried.isEmpty()) {
                throw failure;
            }
            loop.await(0, untried.isEmpty() ? Platform.FOREVER : nextAt - System.nanoTime());
        }
    }

    private void start(InetSocketAddress router) throws IOException {
        SocketChannel attempt = SocketChannel.open();
        attempts.add(attempt);
        nextAt = System.nanoTime() + STAGGER_NANOS;
        try {
            loop.register(configure(attempt), SelectionKey.OP_CONNECT);
            attempt.connect(router);
        } catch (UnsupportedAddressTypeException e) {
            onFailed(attempt, new IOException("IPv6 is switched off in this process", e));
        } catch (IOException e) {
            onFailed(attempt, e);
        }
    }

    private boolean hasConnected(SocketChannel attempt) throws IOException {
        try {
            return attempt.finishConnect();
        } catch (IOException e) {
            onFailed(attempt, e);
            return false;
        }
    }

    private void onFailed(SocketChannel attempt, IOException problem) throws IOException {
        attempts.remove(attempt);
        attempt.close();
        nextAt = System.nanoTime();
        if (failure == null || distance(problem) > distance(failure)) {
            failure = problem;
        }
    }

    /** How far an attempt got. A refusal tells a player more than that their machine lacks one family of addresses. */
    private static int distance(IOException problem) {
        return problem instanceof ConnectException ? 2 : problem instanceof NoRouteToHostException ? 1 : 0;
    }

    private static SocketChannel configure(SocketChannel channel) throws IOException {
        channel.configureBlocking(false);
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
        channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
        for (Map.Entry<SocketOption<Integer>, Integer> option : KeepAlive.within(SILENT_SECONDS)
                .among(channel.supportedOptions())
                .entrySet()) {
            channel.setOption(option.getKey(), option.getValue());
        }
        return channel;
    }
}
