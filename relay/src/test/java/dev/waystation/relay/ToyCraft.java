package dev.waystation.relay;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.Vec3;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A craft made of named parts, from bottom to top. */
record ToyCraft(long id, List<Part> parts, String primary, Motion motion, boolean landed, boolean burning) {
    private static final int FORMAT = 1;

    /** The tag is empty on a player's own part. */
    record Part(String name, String tag) {
        static Part parse(String text) {
            int at = text.indexOf('@');
            return at < 0 ? new Part(text, "") : new Part(text.substring(0, at), text.substring(at + 1));
        }

        String label() {
            return tag.isEmpty() ? name : name + "@" + tag;
        }
    }

    static ToyCraft of(long id, Motion motion, List<String> parts) {
        return new ToyCraft(id, parts.stream().map(Part::parse).toList(), "earth", motion, false, false);
    }

    ToyCraft with(long newId, List<Part> newParts) {
        return new ToyCraft(newId, newParts, primary, motion, landed, burning);
    }

    ToyCraft with(Motion newMotion) {
        return new ToyCraft(id, parts, primary, newMotion, landed, burning);
    }

    ToyCraft withBurning(boolean on) {
        return new ToyCraft(id, parts, primary, motion, landed, on);
    }

    List<String> labels() {
        return parts.stream().map(Part::label).toList();
    }

    List<String> names() {
        return parts.stream().map(Part::name).toList();
    }

    byte[] encode() {
        byte[] text = (primary + " " + String.join(" ", labels())).getBytes(StandardCharsets.UTF_8);
        ByteBuffer out = ByteBuffer.allocate(58 + text.length)
                .put((byte) FORMAT)
                .putLong(id)
                .put((byte) (burning ? 1 : 0));
        for (Vec3 vec : List.of(motion.r(), motion.v())) {
            out.putDouble(vec.x()).putDouble(vec.y()).putDouble(vec.z());
        }
        return out.put(text).array();
    }

    /** The same craft in a format that only a later game reads. */
    static Cargo fromTheFuture(Cargo cargo) {
        byte[] bytes = cargo.craft().toArray();
        bytes[0] = FORMAT + 1;
        return new Cargo(GameBytes.of(bytes), cargo.at(), cargo.packedBy());
    }

    static boolean isFromTheFuture(byte[] bytes) {
        return bytes[0] > FORMAT;
    }

    static ToyCraft in(Cargo cargo) {
        return decode(cargo.craft().toArray());
    }

    static ToyCraft decode(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes).position(1);
        long id = in.getLong();
        boolean burning = in.get() == 1;
        Motion motion = new Motion(
                new Vec3(in.getDouble(), in.getDouble(), in.getDouble()),
                new Vec3(in.getDouble(), in.getDouble(), in.getDouble()));
        List<String> words =
                List.of(new String(bytes, in.position(), in.remaining(), StandardCharsets.UTF_8).split(" ", -1));
        return new ToyCraft(id, words.stream().skip(1).map(Part::parse).toList(), words.get(0), motion, false, burning);
    }
}
