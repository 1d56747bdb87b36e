package dev.waystation.router.service.internal.epoll;

import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.service.internal.channel.HandshakeBudget;
import dev.waystation.router.service.internal.layer.Layer;
import dev.waystation.router.service.internal.websocket.WebSocketLayer;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.unix.Socket;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A socket on the epoll loop with TLS, a WebSocket or both between it and the core. Bytes pass through buffers that the loop shares.
 * It has one of its own only while its socket is full, for what has been encoded and cannot be taken back.
 */
final class LayeredTransport extends EpollTransport implements HandshakeBudget.Holder {
    /** How much is encoded for one system call, and so the most that can be left over. */
    private static final int PIECE_BYTES = 64 * 1024;

    /** Once this much is left over for all of a port's clients together, a piece is only one TLS record. */
    private static final int SHARED_UNSENT_BYTES = 4 << 20;

    /** From the socket up. */
    private final Layer[] layers;

    private @Nullable ByteBuf unsent;
    private boolean holding;
    private boolean inputEnding;
    private boolean outputEnding;

    LayeredTransport(EpollAcceptor acceptor, Socket socket, List<Layer> layers) {
        super(acceptor, socket);
        this.layers = layers.toArray(Layer[]::new);
    }

    @Override
    void receiveEarlier(ByteBuffer bytes) {
        super.receiveEarlier(bytes);
        afterInput();
    }

    @Override
    public ByteBuffer apply(int maxBytes) {
        ByteBuffer bytes = super.apply(maxBytes);
        for (Layer layer : layers) {
            bytes = layer.decode(bytes);
        }
        afterInput();
        return bytes;
    }

    private void afterInput() {
        sendOwed();
        int held = layers[0].heldBytes();
        if (held > 0 || holding) {
            holding = held > 0;
            acceptor.listener.budget().hold(this, held);
        }
        checkEnd();
    }

    /** The core is in the middle of a call, and has yet to handle the last bytes, so it hears of an end afterwards. */
    private void checkEnd() {
        for (Layer layer : layers) {
            if (layer.hasInputEnded() && !inputEnding) {
                inputEnding = true;
                acceptor.driver.runSoon(now -> reportEnd());
            }
        }
    }

    private void reportEnd() {
        String mistake = null;
        for (Layer layer : layers) {
            IOException failure = layer.failure();
            if (failure instanceof ProtocolException) {
                mistake = failure.getMessage();
            } else if (failure != null) {
                sayGoodbye();
                breakOff(CloseCause.LOST);
                return;
            }
        }
        endInput(mistake);
    }

    @Override
    public void evict() {
        inputEnding = true;
        closeLayers();
        acceptor.driver.runSoon(now -> breakOff(CloseCause.LOST));
    }

    @Override
    public long write(Output output) {
        ByteBuffer payload = acceptor.listener.buffers().payload.clear();
        output.copyTo(payload);
        int size = payload.position();
        for (payload.flip(); payload.position() < size && isWritable(); ) {
            int piece = acceptor.unsentLayeredBytes < SHARED_UNSENT_BYTES ? PIECE_BYTES : WebSocketLayer.MESSAGE_BYTES;
            sendThrough(layers.length, payload.limit(Math.min(size, payload.position() + piece)));
        }
        checkEnd();
        return payload.position();
    }

    @Override
    void onRoom() {
        if (unsent != null) {
            ByteBuffer rest = unsent.internalNioBuffer(unsent.readerIndex(), unsent.readableBytes());
            send(rest);
            unsent.readerIndex(unsent.writerIndex() - rest.remaining());
            if (!unsent.isReadable()) {
                dropUnsent();
            }
        }
        sendOwed();
    }

    @Override
    public void shutdownOutput() {
        outputEnding = true;
        sendOwed();
    }

    @Override
    public void close() {
        sayGoodbye();
        closeLayers();
        dropUnsent();
        super.close();
    }

    /** Sends what the layers have to say by themselves, as far as the socket has room. */
    private void sendOwed() {
        for (int i = 0; i < layers.length; i++) {
            if (layers[i].owesAnswer() && isWritable()) {
                sendThrough(i, layers[i].takeAnswer());
            }
        }
        if (outputEnding && isWritable()) {
            int top = layers.length - 1;
            sendThrough(top, layers[top].endOutput());
            outputEnding = !isWritable();
            if (!outputEnding && layers[top].endsSocketOutput()) {
                super.shutdownOutput();
            }
        }
    }

    private void sayGoodbye() {
        for (int i = layers.length - 1; i >= 0 && isWritable(); i--) {
            sendThrough(i, layers[i].endOutput());
        }
    }

    /** Sends through that many of the lowest layers. Only while the socket is writable. */
    private void sendThrough(int layerCount, ByteBuffer payload) {
        ByteBuffer bytes = payload;
        for (int i = layerCount - 1; i >= 0 && bytes.hasRemaining(); i--) {
            bytes = layers[i].encode(bytes);
        }
        if (bytes.hasRemaining()) {
            send(bytes);
        }
        if (bytes.hasRemaining()) {
            assert unsent == null;
            unsent = ByteBufAllocator.DEFAULT.directBuffer(bytes.remaining()).writeBytes(bytes);
            acceptor.unsentLayeredBytes += unsent.writerIndex();
        }
    }

    private void dropUnsent() {
        if (unsent != null) {
            acceptor.unsentLayeredBytes -= unsent.writerIndex();
            unsent.release();
            unsent = null;
        }
    }

    private void closeLayers() {
        acceptor.listener.budget().forget(this);
        for (Layer layer : layers) {
            layer.close();
        }
    }
}
