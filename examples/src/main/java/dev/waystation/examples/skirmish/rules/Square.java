package dev.waystation.examples.skirmish.rules;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** A place on the field, counted from its top left corner. */
public record Square(int x, int y) {
    /** For numbers that another player chose. */
    public static Square onField(int x, int y) {
        Square square = new Square(x, y);
        if (!square.isOnField()) {
            throw new IllegalArgumentException("a square is off the field");
        }
        return square;
    }

    /** The square one step up ({@code w}), left ({@code a}), down ({@code s}) or right ({@code d}). */
    Square step(char direction) {
        return switch (direction) {
            case 'w' -> new Square(x, y - 1);
            case 'a' -> new Square(x - 1, y);
            case 's' -> new Square(x, y + 1);
            case 'd' -> new Square(x + 1, y);
            default -> throw new IllegalArgumentException(direction + " is not one of w, a, s and d");
        };
    }

    public int distanceTo(Square other) {
        return Math.abs(x - other.x) + Math.abs(y - other.y);
    }

    boolean isOnField() {
        return x >= 0 && x < Field.WIDTH && y >= 0 && y < Field.HEIGHT;
    }

    void write(DataOutput out) throws IOException {
        out.writeByte(x);
        out.writeByte(y);
    }

    static Square read(DataInput in) throws IOException {
        Square square = new Square(in.readByte(), in.readByte());
        if (!square.isOnField()) {
            throw new IOException("a square is off the field");
        }
        return square;
    }

    /** As players type it, such as {@code e5}. */
    @Override
    public String toString() {
        return (char) ('a' + x) + String.valueOf(y + 1);
    }
}
