package dev.waystation.router.core.internal;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.lz4.Lz4Block;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Random;

/** Game frames as clients send them. */
final class Frames {
    private Frames() {}

    static byte[] noise(int size, long seed) {
        byte[] bytes = new byte[size];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    static FrameHeader frame(FrameType kind, byte[] body, int payloadSize) {
        byte[] frame = new byte[FrameHeader.BYTES + body.length];
        System.arraycopy(body, 0, frame, FrameHeader.BYTES, body.length);
        return new FrameHeader().wrap(frame, 0).init(kind, payloadSize);
    }

    static byte[] broadcast(byte[] payload) {
        return frame(FrameType.SEND_BROADCAST, payload, payload.length).array();
    }

    static byte[] sendTo(Peer target, byte[] payload) {
        return frame(FrameType.SEND_TO, payload, payload.length)
                .target(target.id)
                .array();
    }

    static byte[] broadcastBlock(byte[] block, int payloadSize) {
        return frame(FrameType.SEND_BROADCAST, block, payloadSize)
                .compressedBody(block.length)
                .array();
    }

    static byte[] selfContained(byte[] payload) {
        byte[] block = new byte[Lz4Block.maxSize(payload.length)];
        return Arrays.copyOf(block, Lz4Block.compress(payload, 0, payload.length, block, 0));
    }

    /** A block of one match, {@code length >= 19} bytes from {@code distance} back, and then five zeros. */
    static byte[] linked(int distance, int length) {
        ByteArrayOutputStream block = new ByteArrayOutputStream();
        block.writeBytes(new byte[] {0x0F, (byte) distance, (byte) (distance >> 8)});
        int rest = length - 19;
        for (; rest >= 255; rest -= 255) {
            block.write(255);
        }
        block.writeBytes(new byte[] {(byte) rest, 0x50, 0, 0, 0, 0, 0});
        return block.toByteArray();
    }

    static byte[] join(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(all::writeBytes);
        return all.toByteArray();
    }
}
