package dev.waystation.router.client.internal.net;

import dev.waystation.router.client.internal.platform.UntrustedRouterException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLEngineResult.Status;
import javax.net.ssl.SSLException;

/** TLS on top of a socket. */
final class TlsStream implements ByteStream {
    /** Room for two records, and so much less than a reader has that all of them can be decrypted at once. */
    private static final int RECORDS_BYTES = 40 * 1024;

    private final ByteBuffer nothing = ByteBuffer.allocate(0);
    private final ByteBuffer incoming = ByteBuffer.allocate(RECORDS_BYTES);
    private final ByteBuffer outgoing = ByteBuffer.allocate(RECORDS_BYTES);
    private final ByteStream socket;
    private final SSLEngine engine;
    private final SelectorLoop loop;

    private TlsStream(ByteStream socket, SSLEngine engine, SelectorLoop loop) {
        this.socket = socket;
        this.engine = engine;
        this.loop = loop;
        Buffers.flip(outgoing);
    }

    /**
     * Returns when the handshake is done.
     *
     * @throws UntrustedRouterException if the certificate is not accepted
     */
    static ByteStream open(ByteStream socket, SSLEngine engine, SelectorLoop loop) throws IOException {
        TlsStream stream = new TlsStream(socket, engine, loop);
        try {
            stream.shakeHands();
            return stream;
        } catch (SSLException e) {
            stream.sendAlert();
            throw UntrustedRouterException.explain(e);
        }
    }

    private void shakeHands() throws IOException {
        // No data comes before the handshake is done, but the engine insists on room for it.
        ByteBuffer unused = ByteBuffer.allocate(engine.getSession().getApplicationBufferSize());
        engine.beginHandshake();
        while (true) {
            if (!write(nothing)) {
                loop.await(SelectionKey.OP_WRITE);
            } else if (engine.getHandshakeStatus() == HandshakeStatus.NOT_HANDSHAKING) {
                return;
            } else if (!readHandshake(unused)) {
                throw new SSLException("It closed the connection.");
            }
        }
    }

    private boolean readHandshake(ByteBuffer unused) throws IOException {
        Status status = unwrap(unused).getStatus();
        if (status != Status.BUFFER_UNDERFLOW) {
            return status == Status.OK;
        }
        loop.await(SelectionKey.OP_READ);
        return socket.read(incoming);
    }

    /** Lets the router's log say why the handshake failed. */
    private void sendAlert() {
        try {
            write(nothing);
        } catch (IOException e) {
            // The first failure is the one to report.
        }
    }

    @Override
    public boolean read(ByteBuffer into) throws IOException {
        boolean open = socket.read(incoming);
        while (true) {
            SSLEngineResult result = unwrap(into);
            if (result.getStatus() == Status.CLOSED) {
                return false;
            } else if (result.getStatus() == Status.BUFFER_OVERFLOW) {
                throw new SSLException("a TLS record is too large");
            } else if (result.getStatus() == Status.BUFFER_UNDERFLOW) {
                return open;
            } else if (result.bytesConsumed() == 0 && !write(nothing)) {
                loop.await(SelectionKey.OP_WRITE); // The engine reads on only after it has answered the router.
            }
        }
    }

    @Override
    public boolean write(ByteBuffer from) throws IOException {
        while (socket.write(outgoing)) {
            if (!from.hasRemaining() && engine.getHandshakeStatus() != HandshakeStatus.NEED_WRAP) {
                return true;
            }
            wrap(from);
        }
        return false;
    }

    @Override
    public boolean endOutput() throws IOException {
        // Before TLS 1.3 a close_notify ends both directions, and the router's last frames would be lost.
        if (engine.getSession().getProtocol().equals("TLSv1.3") && !engine.isOutboundDone()) {
            engine.closeOutbound();
            wrap(nothing);
        }
        return socket.write(outgoing) && socket.endOutput();
    }

    private SSLEngineResult unwrap(ByteBuffer into) throws IOException {
        Buffers.flip(incoming);
        SSLEngineResult result = engine.unwrap(incoming, into);
        incoming.compact();
        runTasks();
        return result;
    }

    private void wrap(ByteBuffer from) throws IOException {
        Buffers.clear(outgoing);
        try {
            engine.wrap(from, outgoing);
        } finally {
            Buffers.flip(outgoing);
        }
        runTasks();
        if (!outgoing.hasRemaining() && (from.hasRemaining() || engine.isOutboundDone())) {
            throw new SSLException("the TLS session takes no more data");
        }
    }

    /** Checking a certificate may ask the network, or run the game's own trust manager. */
    private void runTasks() throws IOException {
        for (Runnable task; (task = engine.getDelegatedTask()) != null; ) {
            loop.offload(Executors.callable(task, true));
        }
    }
}
