package dev.waystation.protocol.internal.frame;

import dev.waystation.protocol.internal.wire.WireException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntSupplier;

/** What a {@link FrameDecoder} made of a stream: its frames, and the error that ended it, if one did. */
public record Decoded(List<Frame> frames, String error) {
    public record Frame(
            FrameType kind, int flags, int session, int sender, int target, int request, String payloadHex) {
        public static Frame of(FrameType kind, FrameHeader header, byte[] payload) {
            return new Frame(
                    kind,
                    header.flags(),
                    header.session(),
                    header.sender(),
                    header.target(),
                    header.request(),
                    HexFormat.of().formatHex(payload));
        }
    }

    static Decoded whole(byte[] stream) {
        return inPieces(stream, () -> stream.length);
    }

    public static Decoded inPieces(byte[] stream, IntSupplier pieceSize) {
        List<Frame> frames = new ArrayList<>();
        FrameDecoder decoder = new FrameDecoder((kind, header, payload) -> frames.add(Frame.of(kind, header, payload)));
        try {
            for (int at = 0; at < stream.length; ) {
                int count = Math.min(pieceSize.getAsInt(), stream.length - at);
                decoder.feed(stream, at, count);
                at += count;
            }
            return new Decoded(frames, null);
        } catch (WireException e) {
            return new Decoded(frames, e.getMessage());
        }
    }
}
