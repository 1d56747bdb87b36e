package dev.waystation.router.client.internal;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.internal.KeepAlive;
import dev.waystation.router.client.RouterAddress;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketOption;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The thread of one TCP connection. It only ever blocks in its selector, so a deadline or a close always gets through. */
final class SocketDriver implements Runnable {
    private static final int BUFFER_BYTES = 64 * 1024;
    private static final long NANOS_PER_ADDRESS = SECONDS.toNanos(1);
    private static final int SILENT_SECONDS = 60;

    private final Conversation conversation;
    private final Executor errands;
    private final ByteBuffer input = ByteBuffer.allocate(BUFFER_BYTES);
    private final ByteBuffer output = ByteBuffer.allocate(BUFFER_BYTES);
    private boolean writing = true;
    private @Nullable Selector wakeable;

    SocketDriver(Conversation conversation, Executor errands) {
        this.conversation = conversation;
        this.errands = errands;
        Buffers.flip(output);
    }

    synchronized void wake() {
        if (wakeable != null) {
            wakeable.wakeup();
        }
    }

    private synchronized void wakeThrough(@Nullable Selector selector) {
        wakeable = selector;
    }

    @Override
    public void run() {
        try (Selector selector = Selector.open()) {
            wakeThrough(selector);
            try {
                RouterAddress address = conversation.prepare();
                if (address != null) {
                    converse(selector, address);
                }
            } finally {
                wakeThrough(null);
            }
        } catch (IOException e) {
            conversation.ended(e);
        } finally {
            conversation.release();
        }
    }

    private void converse(Selector selector, RouterAddress address) throws IOException {
        InetAddress[] candidates = resolve(selector, address.host());
        for (int i = 0; i < candidates.length && !conversation.isFinished(); i++) {
            boolean last = i == candidates.length - 1;
            InetSocketAddress router = new InetSocketAddress(candidates[i], address.port());
            try (SocketChannel channel = SocketChannel.open()) {
                SelectionKey key = configure(channel).register(selector, SelectionKey.OP_CONNECT);
                try {
                    connect(selector, channel, router, last ? Platform.FOREVER : NANOS_PER_ADDRESS);
                } catch (IOException e) {
                    if (last) {
                        throw e;
                    }
                    continue;
                }
                conversation.connected(router);
                exchange(selector, channel, key);
            }
        }
    }

    /** A name lookup cannot be interrupted, so another thread waits for it. */
    private InetAddress[] resolve(Selector selector, String host) throws IOException {
        CompletableFuture<InetAddress[]> lookup = new CompletableFuture<>();
        errands.execute(() -> {
            try {
                lookup.complete(InetAddress.getAllByName(host));
            } catch (UnknownHostException | RuntimeException e) {
                lookup.completeExceptionally(e);
            }
            wake();
        });
        while (!lookup.isDone() && !conversation.isFinished()) {
            select(selector, Platform.FOREVER);
        }
        try {
            return lookup.getNow(new InetAddress[0]);
        } catch (CompletionException e) {
            throw new IOException("no address is known for that host name", e.getCause());
        }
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

    private void connect(Selector selector, SocketChannel channel, InetSocketAddress router, long limitNanos)
            throws IOException {
        try {
            channel.connect(router);
        } catch (UnsupportedAddressTypeException e) {
            throw new IOException("IPv6 is switched off in this process", e);
        }
        long start = System.nanoTime();
        while (!conversation.isFinished() && !channel.finishConnect()) {
            long remaining = limitNanos - (System.nanoTime() - start);
            if (remaining <= 0) {
                throw new SocketTimeoutException("no answer");
            }
            select(selector, remaining);
        }
    }

    private void exchange(Selector selector, SocketChannel channel, SelectionKey key) throws IOException {
        while (!conversation.isFinished()) {
            int writeInterest = write(channel) ? 0 : SelectionKey.OP_WRITE;
            int readInterest = conversation.wantsInput() ? SelectionKey.OP_READ : 0;
            key.interestOps(readInterest | writeInterest);
            if (select(selector, Platform.FOREVER) && key.isReadable()) {
                read(channel);
            }
        }
    }

    private void read(SocketChannel channel) throws IOException {
        Buffers.clear(input);
        int count = channel.read(input);
        if (count < 0) {
            // The conversation counts what it has handed over as sent, and would take this for a clean end.
            conversation.ended(output.hasRemaining() ? new EOFException("it closed the connection") : null);
        } else {
            conversation.received(input.array(), input.arrayOffset(), count);
        }
    }

    /** Writes one buffer at most, so that reading gets its turn. Returns whether there is nothing more to write. */
    private boolean write(SocketChannel channel) {
        if (!writing) {
            return true;
        }
        try {
            refillOutput();
            if (output.hasRemaining()) {
                channel.write(output);
                refillOutput();
            }
            if (!output.hasRemaining() && conversation.isOutputComplete()) {
                writing = false;
                channel.shutdownOutput();
            }
            return !output.hasRemaining();
        } catch (IOException e) {
            // Reading will fail too, but only after it has delivered the router's reason for closing.
            writing = false;
            return true;
        }
    }

    private void refillOutput() {
        if (!output.hasRemaining()) {
            Buffers.clear(output);
            conversation.takeOutput(output);
            Buffers.flip(output);
        }
    }

    /** Waits for the socket, a wake-up or a deadline. Returns whether the socket is ready. */
    private boolean select(Selector selector, long limitNanos) throws IOException {
        long nanos = Math.min(limitNanos, conversation.checkDeadlines());
        selector.selectedKeys().clear();
        return !conversation.isFinished() && selector.select(SocketPlatform.selectMillis(nanos)) > 0;
    }
}
