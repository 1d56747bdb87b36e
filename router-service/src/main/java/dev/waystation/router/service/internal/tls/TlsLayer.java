package dev.waystation.router.service.internal.tls;

import dev.waystation.router.service.internal.channel.HandshakeBudget;
import dev.waystation.router.service.internal.layer.Layer;
import dev.waystation.router.service.internal.layer.LayerBuffers;
import java.io.IOException;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** One client's TLS. It gives its engine only whole records, so that what a client can make it hold is known here. */
final class TlsLayer implements Layer {
    private static final int HEADER_BYTES = 5;
    private static final int LENGTH_AT = 3;
    private static final int FIRST_RECORD_TYPE = 20;
    private static final int LAST_RECORD_TYPE = 23;
    private static final byte[] NO_BYTES = {};

    private final TlsEngine engine;
    private final LayerBuffers buffers;
    private final HandshakeBudget budget;
    private byte[] unfinished = NO_BYTES;
    private @Nullable SSLException failure;
    private boolean inputEnded;
    private boolean outputEnded;
    private boolean closed;

    TlsLayer(TlsEngine engine, LayerBuffers buffers, HandshakeBudget budget) {
        this.engine = engine;
        this.buffers = buffers;
        this.budget = budget;
        budget.countSessions(1);
    }

    /**
     * Takes bytes up to the end of the handshake, and returns whether that has come. The one call that is not for the loop, and
     * so brings its own buffers. After a {@link #failure}, the output ends with the alert.
     */
    boolean handshake(ByteBuffer bytes, ByteBuffer record, ByteBuffer out) {
        try {
            while (nextRecord(bytes, record)) {
                if (engine.handshake(record, out)) {
                    return true;
                }
            }
        } catch (SSLException e) {
            fail(e);
            engine.endOutput(out);
        }
        return false;
    }

    @Override
    public ByteBuffer decode(ByteBuffer bytes) {
        ByteBuffer out = buffers.decrypted.clear();
        try {
            while (!inputEnded && nextRecord(bytes, buffers.record)) {
                inputEnded = !engine.decrypt(buffers.record, out);
            }
        } catch (SSLException e) {
            fail(e);
        }
        return out.flip();
    }

    /** Fills the buffer with the next record. If the bytes end before that does, it keeps them and returns false. */
    private boolean nextRecord(ByteBuffer bytes, ByteBuffer record) throws SSLException {
        if (!bytes.hasRemaining()) {
            return false;
        }
        record.clear().put(unfinished);
        unfinished = NO_BYTES;
        if (fill(record, HEADER_BYTES, bytes) && fill(record, recordSize(record), bytes)) {
            record.flip();
            return true;
        }
        unfinished = new byte[record.position()];
        record.get(0, unfinished);
        return false;
    }

    private static int recordSize(ByteBuffer record) throws SSLException {
        int size = HEADER_BYTES + record.getChar(LENGTH_AT);
        if (record.get(0) < FIRST_RECORD_TYPE || record.get(0) > LAST_RECORD_TYPE || size > record.capacity()) {
            throw new SSLException("a record is damaged");
        }
        return size;
    }

    /** Returns whether the record then has at least that size. */
    private static boolean fill(ByteBuffer record, int size, ByteBuffer bytes) {
        int count = Math.min(size - record.position(), bytes.remaining());
        if (count > 0) {
            record.put(record.position(), bytes, bytes.position(), count).position(record.position() + count);
            bytes.position(bytes.position() + count);
        }
        return record.position() >= size;
    }

    @Override
    public boolean hasInputEnded() {
        return inputEnded;
    }

    @Override
    public @Nullable IOException failure() {
        return failure;
    }

    @Override
    public int heldBytes() {
        return unfinished.length;
    }

    @Override
    public ByteBuffer encode(ByteBuffer payload) {
        ByteBuffer out = buffers.encrypted.clear();
        try {
            if (canWrite()) {
                engine.encrypt(payload, out);
            }
        } catch (SSLException e) {
            fail(e);
        }
        payload.position(payload.limit());
        return out.flip();
    }

    @Override
    public boolean owesAnswer() {
        return canWrite() && engine.owesAnswer();
    }

    @Override
    public ByteBuffer takeAnswer() {
        return encode(buffers.record.limit(0));
    }

    @Override
    public ByteBuffer endOutput() {
        ByteBuffer out = buffers.encrypted.clear();
        if (!outputEnded) {
            outputEnded = true;
            engine.endOutput(out);
        }
        return out.flip();
    }

    @Override
    public boolean endsSocketOutput() {
        return true;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            inputEnded = true;
            outputEnded = true;
            unfinished = NO_BYTES;
            engine.free();
            budget.countSessions(-1);
        }
    }

    private boolean canWrite() {
        return !outputEnded && failure == null;
    }

    private void fail(SSLException problem) {
        failure = problem;
        inputEnded = true;
    }
}
