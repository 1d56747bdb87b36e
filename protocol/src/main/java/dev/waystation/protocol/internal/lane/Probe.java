package dev.waystation.protocol.internal.lane;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.Arrays;
import java.util.List;

/**
 * A packet that tests the path. A client sends them, and the router answers each with one that is no larger.
 *
 * @param clock the client's, in microseconds, which the answer repeats
 * @param challenge from the router, what a new address must repeat; from a client, the last of those
 * @param highest the highest counter that has come from the other end
 * @param received how many packets have come from it
 */
public record Probe(Kind kind, int clock, long challenge, long highest, long received) {
    /** The size of a body without padding. */
    public static final int BYTES = 29;

    /** With no probe or echo for this long, an end goes back to the link. */
    public static final long TIMEOUT_NANOS = SECONDS.toNanos(1);

    /** On the wire, in this order from 1. */
    public enum Kind {
        /** From a client that is on the link. It is padded to a full packet. */
        SEARCH,
        /** From a client that gets echoes, and so wants its values over UDP. */
        CONFIRM,
        ECHO,
        /** In place of an echo, to an address that has not shown that it receives. */
        CHALLENGE
    }

    private static final List<Kind> KINDS = List.of(Kind.values());

    /** Any padding is ignored. */
    public static Probe read(byte[] body, int size) throws PayloadException {
        PayloadReader in = new PayloadReader(body, 0, size);
        int code = in.u8();
        if (code < 1 || code > KINDS.size()) {
            throw new PayloadException("unknown kind of packet " + code);
        }
        return new Probe(KINDS.get(code - 1), in.u32(), in.u64(), in.u64(), in.u64());
    }

    /** Pads the body to this size, seals it, and returns the size of the packet. */
    public int sealInto(byte[] packet, PacketCipher cipher, int bodySize) {
        PayloadWriter out = new PayloadWriter().u8(KINDS.indexOf(kind) + 1).u32(clock);
        byte[] body = out.u64(challenge).u64(highest).u64(received).toBytes();
        return cipher.seal(Arrays.copyOf(body, bodySize), 0, bodySize, packet);
    }
}
