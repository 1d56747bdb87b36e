package dev.waystation.it.support;

import java.util.SplittableRandom;

/** Game messages that follow from their number, so that a recipient can check every byte and their order. */
public final class Payloads {
    public static final int LARGEST = 16_777_184;

    private Payloads() {}

    /** Bytes that do not compress. */
    public static byte[] noise(long number, int size) {
        byte[] bytes = new byte[size];
        new SplittableRandom(number).nextBytes(bytes);
        return bytes;
    }

    /** A world of fixed tables that are two-thirds empty. The next one starts as this one ends, so their blocks link. */
    public static byte[] snapshot(long number, int size) {
        byte[] world = new byte[size];
        byte[] rows = noise(number, size / 3);
        int table = 1000;
        for (int at = 0; at < rows.length; at += table) {
            System.arraycopy(rows, at, world, 3 * at, Math.min(table, rows.length - at));
        }
        byte[] marker = noise(-1, 32);
        System.arraycopy(marker, 0, world, 0, marker.length);
        System.arraycopy(marker, 0, world, size - 2 * marker.length, marker.length);
        return world;
    }
}
