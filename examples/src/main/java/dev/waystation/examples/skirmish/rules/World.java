package dev.waystation.examples.skirmish.rules;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;

/** The continent that the battlefields are cut from: 4 MiB of terrain, which the host makes and sends to all. */
public final class World {
    static final int SIDE = 2048;
    static final int BYTES = SIDE * SIDE;

    private static final int REGION_SIDE = 32;
    private static final List<Terrain> BY_CODE = List.of(Terrain.PLAIN, Terrain.WOODS, Terrain.ROCK, Terrain.WATER);

    private final byte[] tiles;

    private World(byte[] tiles) {
        this.tiles = tiles;
    }

    public static World generate(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        byte[] tiles = new byte[BYTES];
        for (int top = 0; top < SIDE; top += REGION_SIDE) {
            for (int left = 0; left < SIDE; left += REGION_SIDE) {
                fillRegion(tiles, left, top, random);
            }
        }
        return new World(tiles);
    }

    /** Each region has a character of its own: open or wooded, hills or lakes. */
    private static void fillRegion(byte[] tiles, int left, int top, SplittableRandom random) {
        Terrain obstacle = random.nextBoolean() ? Terrain.ROCK : Terrain.WATER;
        int obstaclePercent = random.nextInt(10, 22);
        int woodsPercent = random.nextInt(10, 30);
        for (int y = top; y < top + REGION_SIDE; y++) {
            for (int x = left; x < left + REGION_SIDE; x++) {
                int roll = random.nextInt(100);
                Terrain open = roll < obstaclePercent + woodsPercent ? Terrain.WOODS : Terrain.PLAIN;
                tiles[y * SIDE + x] = (byte) BY_CODE.indexOf(roll < obstaclePercent ? obstacle : open);
            }
        }
    }

    /** Every byte stands for some terrain, so a world from the network needs no checking. */
    Terrain at(int x, int y) {
        return BY_CODE.get(Math.floorMod(tiles[y * SIDE + x], BY_CODE.size()));
    }

    void write(DataOutput out) throws IOException {
        out.write(tiles);
    }

    static World read(DataInput in) throws IOException {
        byte[] tiles = new byte[BYTES];
        in.readFully(tiles);
        return new World(tiles);
    }
}
