package dev.waystation.examples.skirmish.rules;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** One player's piece. The name comes from the network. */
public record Tank(String name, Square at, int shells, int score) {
    public static final int MAX_SHELLS = 3;

    static Tank atStart(int slot, String name, int score) {
        return new Tank(name, Field.STARTS.get(slot), 1, score);
    }

    void write(DataOutput out) throws IOException {
        out.writeUTF(name);
        at.write(out);
        out.writeByte(shells);
        out.writeShort(score);
    }

    static Tank read(DataInput in) throws IOException {
        Tank tank = new Tank(in.readUTF(), Square.read(in), in.readUnsignedByte(), in.readUnsignedShort());
        if (tank.shells > MAX_SHELLS) {
            throw new IOException("a tank has " + tank.shells + " shells");
        }
        return tank;
    }
}
