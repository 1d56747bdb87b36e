package dev.waystation.router.client.internal.net;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.internal.platform.ConnectionHandler;
import dev.waystation.router.client.internal.platform.Platform;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The thread of one connection. It only ever blocks in its {@link SelectorLoop}. */
final class SocketDriver implements Runnable {
    private static final int OUTPUT_BYTES = 64 * 1024;

    private final ConnectionHandler handler;
    private final Trust trust;
    private final Executor workers;
    private final ByteBuffer input = ByteBuffer.allocate(ByteStream.READ_BYTES);
    private final ByteBuffer output = ByteBuffer.allocate(OUTPUT_BYTES);
    private boolean writing = true;
    private boolean endingOutput;
    private boolean allWritten = true;

    @GuardedBy("this")
    private @Nullable Selector wakeable;

    SocketDriver(ConnectionHandler handler, Trust trust, Executor workers) {
        this.handler = handler;
        this.trust = trust;
        this.workers = workers;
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
                RouterAddress address = handler.prepare();
                if (address != null) {
                    converse(selector, address);
                }
            } finally {
                wakeThrough(null);
            }
        } catch (IOException e) {
            if (!handler.isFinished()) {
                handler.ended(e);
            }
        } finally {
            handler.release();
        }
    }

    private void converse(Selector selector, RouterAddress address) throws IOException {
        SelectorLoop loop = new SelectorLoop(selector, handler, workers, this::wake);
        InetAddress[] addresses = loop.offload(() -> Resolver.resolve(address.host(), handler.isRetry()));
        try (SocketChannel channel = new Dialler(loop, addresses, address.port()).connect()) {
            loop.watch(channel);
            ByteStream stream = open(loop, channel, address);
            handler.connected((InetSocketAddress) channel.getRemoteAddress());
            exchange(loop, stream);
        }
    }

    private ByteStream open(SelectorLoop loop, SocketChannel channel, RouterAddress address) throws IOException {
        ByteStream stream = new TcpStream(channel);
        if (address.transport().isEncrypted()) {
            stream = TlsStream.open(stream, loop.offload(() -> trust.engineFor(address)), loop);
        }
        return address.transport().isWebSocket() ? WebSocketStream.open(stream, address, loop) : stream;
    }

    private void exchange(SelectorLoop loop, ByteStream stream) throws IOException {
        write(stream);
        read(stream); // A handshake may have read past its own end.
        while (!handler.isFinished()) {
            int writeInterest = write(stream) ? 0 : SelectionKey.OP_WRITE;
            int readInterest = handler.wantsInput() ? SelectionKey.OP_READ : 0;
            if ((loop.select(readInterest | writeInterest, Platform.FOREVER) & SelectionKey.OP_READ) != 0) {
                read(stream);
            }
        }
        write(stream); // A last frame that it offered as it finished.
    }

    private void read(ByteStream stream) throws IOException {
        Buffers.clear(input);
        boolean open = stream.read(input);
        if (input.position() > 0) {
            handler.received(input.array(), input.arrayOffset(), input.position());
        }
        if (!open && !handler.isFinished()) {
            // The connection counts what it has handed over as sent, and would take this for a clean end.
            handler.ended(allWritten ? null : new EOFException("it closed the connection"));
        }
    }

    /** Writes one buffer at most, so that reading gets its turn. Returns whether there is nothing more to write. */
    private boolean write(ByteStream stream) {
        if (!writing) {
            return true;
        }
        try {
            if (!endingOutput) {
                allWritten = false;
                refillOutput();
                allWritten = stream.write(output) && !refillOutput();
                endingOutput = allWritten && handler.isOutputComplete();
            }
            writing = !(endingOutput && stream.endOutput());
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
            handler.takeOutput(output);
            Buffers.flip(output);
        }
        return output.hasRemaining();
    }
}
