package dev.waystation.router.client.internal;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.internal.link.KeepAlive;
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
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The thread of one connection. It only ever blocks in its {@link Waiter}. */
final class SocketDriver implements Runnable {
    private static final int OUTPUT_BYTES = 64 * 1024;
    private static final long NANOS_PER_ADDRESS = SECONDS.toNanos(1);
    private static final int SILENT_SECONDS = 60;

    private final Conversation conversation;
    private final Trust trust;
    private final Executor errands;
    private final ByteBuffer input = ByteBuffer.allocate(Wire.READ_BYTES);
    private final ByteBuffer output = ByteBuffer.allocate(OUTPUT_BYTES);
    private boolean writing = true;
    private boolean endingOutput;
    private boolean allWritten = true;
    private @Nullable Selector wakeable;

    SocketDriver(Conversation conversation, Trust trust, Executor errands) {
        this.conversation = conversation;
        this.trust = trust;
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
            if (!conversation.isFinished()) {
                conversation.ended(e);
            }
        } finally {
            conversation.release();
        }
    }

    private void converse(Selector selector, RouterAddress address) throws IOException {
        Waiter waiter = new Waiter(selector, conversation, errands, this::wake);
        InetAddress[] candidates = waiter.errand(() -> resolve(address.host()));
        for (int i = 0; i < candidates.length && !conversation.isFinished(); i++) {
            boolean last = i == candidates.length - 1;
            InetSocketAddress router = new InetSocketAddress(candidates[i], address.port());
            try (SocketChannel channel = SocketChannel.open()) {
                waiter.watch(configure(channel).register(selector, 0));
                try {
                    connect(waiter, channel, router, last ? Platform.FOREVER : NANOS_PER_ADDRESS);
                } catch (IOException e) {
                    if (last) {
                        throw e;
                    }
                    continue;
                }
                if (!conversation.isFinished()) {
                    Wire wire = open(waiter, channel, address);
                    conversation.connected(router);
                    exchange(waiter, wire);
                }
            }
        }
    }

    private static InetAddress[] resolve(String host) throws IOException {
        try {
            return InetAddress.getAllByName(host);
        } catch (UnknownHostException | RuntimeException e) {
            throw new IOException("no address is known for that host name", e);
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

    private void connect(Waiter waiter, SocketChannel channel, InetSocketAddress router, long limitNanos)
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
            waiter.select(SelectionKey.OP_CONNECT, remaining);
        }
    }

    private Wire open(Waiter waiter, SocketChannel channel, RouterAddress address) throws IOException {
        Wire wire = new TcpWire(channel);
        if (address.transport().isEncrypted()) {
            wire = TlsWire.open(wire, waiter.errand(() -> trust.engineFor(address)), waiter);
        }
        return address.transport().isWebSocket() ? WebSocketWire.open(wire, address, waiter) : wire;
    }

    private void exchange(Waiter waiter, Wire wire) throws IOException {
        write(wire);
        read(wire); // A handshake may have read past its own end.
        while (!conversation.isFinished()) {
            int writeInterest = write(wire) ? 0 : SelectionKey.OP_WRITE;
            int readInterest = conversation.wantsInput() ? SelectionKey.OP_READ : 0;
            if ((waiter.select(readInterest | writeInterest, Platform.FOREVER) & SelectionKey.OP_READ) != 0) {
                read(wire);
            }
        }
        write(wire); // A last frame that it offered as it finished.
    }

    private void read(Wire wire) throws IOException {
        Buffers.clear(input);
        boolean open = wire.read(input);
        if (input.position() > 0) {
            conversation.received(input.array(), input.arrayOffset(), input.position());
        }
        if (!open && !conversation.isFinished()) {
            // The conversation counts what it has handed over as sent, and would take this for a clean end.
            conversation.ended(allWritten ? null : new EOFException("it closed the connection"));
        }
    }

    /** Writes one buffer at most, so that reading gets its turn. Returns whether there is nothing more to write. */
    private boolean write(Wire wire) {
        if (!writing) {
            return true;
        }
        try {
            if (!endingOutput) {
                allWritten = false;
                refillOutput();
                allWritten = wire.write(output) && !refillOutput();
                endingOutput = allWritten && conversation.isOutputComplete();
            }
            writing = !(endingOutput && wire.endOutput());
            return endingOutput ? !writing : allWritten;
        } catch (IOException e) {
            // Reading will fail too, but only after it has delivered the router's reason for closing.
            writing = false;
            return true;
        }
    }

    /** Returns whether there is output. */
    private boolean refillOutput() {
        if (!output.hasRemaining()) {
            Buffers.clear(output);
            conversation.takeOutput(output);
            Buffers.flip(output);
        }
        return output.hasRemaining();
    }
}
