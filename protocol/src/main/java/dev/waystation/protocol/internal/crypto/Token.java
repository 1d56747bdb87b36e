package dev.waystation.protocol.internal.crypto;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** A random secret of 128 bits. */
public record Token(long first, long second) {
    public static Token read(PayloadReader in) throws PayloadException {
        return new Token(in.u64(), in.u64());
    }

    public PayloadWriter writeTo(PayloadWriter out) {
        return out.u64(first).u64(second);
    }

    /** Another token, from which this one cannot be worked out. Each purpose gives a different one. */
    public Token derive(String purpose) {
        ByteBuffer digest = ByteBuffer.wrap(Sha256.of(purpose.getBytes(US_ASCII), toBytes()));
        digest.order(ByteOrder.LITTLE_ENDIAN);
        return new Token(digest.getLong(), digest.getLong());
    }

    public byte[] toBytes() {
        return writeTo(new PayloadWriter()).toBytes();
    }

    /** In constant time. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Token that && ((first ^ that.first) | (second ^ that.second)) == 0;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(first ^ second);
    }

    @Override
    public String toString() {
        return "(secret)";
    }
}
