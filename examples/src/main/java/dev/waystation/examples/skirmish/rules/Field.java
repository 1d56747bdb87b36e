package dev.waystation.examples.skirmish.rules;

import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;

/** One battlefield: a patch of the world, mirrored into four quarters so that no start is better than another. */
public final class Field {
    public static final int WIDTH = 13;
    public static final int HEIGHT = 9;

    static final Square CENTRE = new Square(6, 4);
    static final List<Square> STARTS = List.of(new Square(3, 2), new Square(9, 6), new Square(9, 2), new Square(3, 6));

    private final World world;
    private final int left;
    private final int top;

    Field(World world, Random site) {
        this.world = world;
        this.left = site.nextInt(World.SIDE - WIDTH);
        this.top = site.nextInt(World.SIDE - HEIGHT);
    }

    public Terrain at(Square square) {
        int x = Math.min(square.x(), WIDTH - 1 - square.x());
        int y = Math.min(square.y(), HEIGHT - 1 - square.y());
        Terrain terrain = world.at(left + x, top + y);
        // A road leads from each start to the centre, so that nobody is walled in.
        Square start = STARTS.get(0);
        boolean road = (y == start.y() && x >= start.x()) || (x == CENTRE.x() && y >= start.y());
        return road && !terrain.isPassable() ? Terrain.PLAIN : terrain;
    }

    boolean isPassable(Square square) {
        return square.isOnField() && at(square).isPassable();
    }

    /** How many steps each square that can be reached is from this one, nearest first. */
    Map<Square, Integer> stepsFrom(Square origin) {
        Map<Square, Integer> steps = new LinkedHashMap<>(Map.of(origin, 0));
        Queue<Square> frontier = new ArrayDeque<>(List.of(origin));
        for (Square from; (from = frontier.poll()) != null; ) {
            int next = steps.getOrDefault(from, 0) + 1;
            for (char direction : Orders.DIRECTIONS.toCharArray()) {
                Square to = from.step(direction);
                if (isPassable(to) && steps.putIfAbsent(to, next) == null) {
                    frontier.add(to);
                }
            }
        }
        return steps;
    }
}
