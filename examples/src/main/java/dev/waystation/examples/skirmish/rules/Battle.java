package dev.waystation.examples.skirmish.rules;

import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/**
 * The whole state of a game between two turns.
 *
 * @param turn the turn to play next, from 1
 * @param tanks by slot
 */
public record Battle(World world, long seed, int turn, int lastTurn, List<Tank> tanks, Square flag) {
    public static final int MIN_TANKS = 2;
    public static final int MAX_TANKS = 4;
    public static final int MAX_TURNS = 999;
    public static final int TURNS_PER_FIELD = 6;

    public Battle {
        tanks = List.copyOf(tanks);
    }

    public static Battle begin(World world, long seed, int turns, List<String> names) {
        List<Tank> tanks = IntStream.range(0, names.size())
                .mapToObj(slot -> Tank.atStart(slot, names.get(slot), 0))
                .toList();
        return new Battle(world, seed, 1, turns, tanks, Field.CENTRE);
    }

    public boolean isOver() {
        return turn > lastTurn;
    }

    public Field field() {
        return new Field(world, dice(-1 - (Math.min(turn, lastTurn) - 1) / TURNS_PER_FIELD));
    }

    /** Those with the highest score. */
    public List<Tank> leaders() {
        int best = tanks.stream().mapToInt(Tank::score).max().orElseThrow();
        return tanks.stream().filter(tank -> tank.score() == best).toList();
    }

    /** The same battle with another driver in one tank. */
    public Battle withName(int slot, String name) {
        List<Tank> renamed = new ArrayList<>(tanks);
        Tank tank = tanks.get(slot);
        renamed.set(slot, new Tank(name, tank.at(), tank.shells(), tank.score()));
        return new Battle(world, seed, turn, lastTurn, renamed, flag);
    }

    /** Sums up everything that a turn can change, so that peers can tell that they agree. */
    public int checksum() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            writeWithoutWorld(new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        CRC32 crc = new CRC32();
        crc.update(bytes.toByteArray());
        return (int) crc.getValue();
    }

    /** The same rolls on every peer: {@link Random} promises its algorithm. */
    Random dice(int purpose) {
        return new Random(((seed + purpose) * 0x9E3779B97F4A7C15L) >>> 16);
    }

    void writeWithoutWorld(DataOutput out) throws IOException {
        out.writeLong(seed);
        out.writeShort(turn);
        out.writeShort(lastTurn);
        flag.write(out);
        out.writeByte(tanks.size());
        for (Tank tank : tanks) {
            tank.write(out);
        }
    }

    static Battle read(World world, DataInput in) throws IOException {
        long seed = in.readLong();
        int turn = in.readUnsignedShort();
        int lastTurn = in.readUnsignedShort();
        Square flag = Square.read(in);
        int count = in.readUnsignedByte();
        if (turn < 1 || lastTurn < 1 || lastTurn > MAX_TURNS || count < MIN_TANKS || count > MAX_TANKS) {
            throw new IOException("no battle has " + count + " tanks in turn " + turn + " of " + lastTurn);
        }
        List<Tank> tanks = new ArrayList<>();
        while (tanks.size() < count) {
            tanks.add(Tank.read(in));
        }
        return new Battle(world, seed, turn, lastTurn, tanks, flag);
    }
}
