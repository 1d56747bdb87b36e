package dev.waystation.examples.orbits.world;

import static java.util.stream.Collectors.joining;

import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.Motion;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A ship, or a stack of docked ships. It has one stored form, for saves and for the way to another world. */
public record Craft(long id, Motion motion, List<Part> parts) {
    public static final int MAX_PARTS = 8;

    private static final int VERSION = 1;

    /**
     * One ship.
     *
     * @param guest the player that it belongs to; empty if that is the player of this world
     */
    public record Part(String name, String guest) {
        public static final int MAX_NAME_CHARS = 24;

        public Part {
            if (name.length() > MAX_NAME_CHARS) {
                throw new IllegalArgumentException("a ship's name has over " + MAX_NAME_CHARS + " characters");
            }
        }

        Part taggedWith(String player) {
            return new Part(name, player);
        }
    }

    public Craft {
        parts = List.copyOf(parts);
        if (parts.isEmpty() || parts.size() > MAX_PARTS) {
            throw new IllegalArgumentException("a craft has " + parts.size() + " parts; use 1 to " + MAX_PARTS);
        }
    }

    public String name() {
        return parts.stream().map(Part::name).collect(joining(" + "));
    }

    Craft with(Motion newMotion) {
        return new Craft(id, newMotion, parts);
    }

    Craft with(List<Part> newParts) {
        return new Craft(id, motion, newParts);
    }

    public void write(DataOutput out) throws IOException {
        out.writeByte(VERSION);
        out.writeLong(id);
        for (Vec3 vector : List.of(motion.r(), motion.v())) {
            out.writeDouble(vector.x());
            out.writeDouble(vector.y());
        }
        out.writeByte(parts.size());
        for (Part part : parts) {
            out.writeUTF(part.name);
            out.writeUTF(part.guest);
        }
    }

    /** Checks everything, since the bytes may come from another player. */
    public static Craft read(DataInput in) throws IOException {
        int version = in.readUnsignedByte();
        if (version != VERSION) {
            throw new IOException("the craft has version " + version + ", and this game reads version " + VERSION);
        }
        try {
            long id = in.readLong();
            Motion motion = new Motion(readVector(in), readVector(in));
            if (!Planet.isPlausible(motion)) {
                throw new IOException("the craft is not in flight around " + Planet.NAME);
            }
            List<Part> parts = new ArrayList<>();
            for (int left = in.readUnsignedByte(); left > 0; left--) {
                parts.add(new Part(in.readUTF(), in.readUTF()));
            }
            return new Craft(id, motion, parts);
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static Vec3 readVector(DataInput in) throws IOException {
        return new Vec3(in.readDouble(), in.readDouble(), 0);
    }
}
