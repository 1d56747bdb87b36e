package dev.waystation.benchmarks.router;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import java.util.Random;

/** Data like the yardstick's. */
final class Payloads {
    private static final int RUN_BYTES = 32;

    private Payloads() {}

    /** Runs of random bytes alternate with one fixed run. */
    static byte[] halfCompressible(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        for (int i = 0; i < size; i++) {
            if (i / RUN_BYTES % 2 == 1) {
                bytes[i] = bytes[RUN_BYTES + i % RUN_BYTES];
            }
        }
        return bytes;
    }

    static FrameHeader frame(FrameType kind, int payloadSize) {
        byte[] frame = new byte[FrameHeader.BYTES + payloadSize];
        System.arraycopy(halfCompressible(payloadSize), 0, frame, FrameHeader.BYTES, payloadSize);
        return new FrameHeader().wrap(frame, 0).init(kind, payloadSize);
    }
}
