package dev.waystation.examples.skirmish.rules;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Plays one turn: all tanks drive at once, then all shells land, then the flag is taken. */
public final class Rules {
    public static final int STEPS = 3;
    public static final int STEPS_WHEN_FIRING = 2;
    public static final int RANGE = 6;
    public static final int DIRECT_HIT_POINTS = 2;
    public static final int SPLASH_POINTS = 1;
    public static final int FLAG_POINTS = 3;

    private final Battle battle;
    private final Field field;
    private final List<Orders> orders;
    private final List<Square> positions = new ArrayList<>();
    private final int[] points;
    private final Set<Integer> bumped = new HashSet<>();
    private final Set<Integer> hit = new HashSet<>();
    private final List<Square> craters = new ArrayList<>();
    private final List<String> news = new ArrayList<>();

    private Rules(Battle battle, List<Orders> given) {
        this.battle = battle;
        this.field = battle.field();
        this.orders = IntStream.range(0, battle.tanks().size())
                .mapToObj(slot -> slot < given.size()
                                && objection(battle, slot, given.get(slot)).isEmpty()
                        ? given.get(slot)
                        : Orders.HOLD)
                .toList();
        this.points = new int[orders.size()];
        battle.tanks().forEach(tank -> positions.add(tank.at()));
    }

    /** Why this tank cannot follow these orders; empty if it can. */
    public static Optional<String> objection(Battle battle, int slot, Orders orders) {
        Tank tank = battle.tanks().get(slot);
        Square target = orders.target();
        if (orders.path().length() > (target == null ? STEPS : STEPS_WHEN_FIRING)) {
            return Optional.of("You can drive " + STEPS + " steps, or " + STEPS_WHEN_FIRING + " when you fire.");
        }
        if (target != null && tank.shells() == 0) {
            return Optional.of("You have no shells. You load one in each turn that you do not fire.");
        }
        if (target != null && tank.at().distanceTo(target) > RANGE) {
            return Optional.of(
                    target + " is " + tank.at().distanceTo(target) + " steps away; your range is " + RANGE + ".");
        }
        Field field = battle.field();
        Square at = tank.at();
        for (char direction : orders.path().toCharArray()) {
            at = at.step(direction);
            if (!field.isPassable(at)) {
                return Optional.of(
                        at.isOnField() ? "You cannot drive through " + at + "." : "That leads off the field.");
            }
        }
        return Optional.empty();
    }

    /** A tank whose orders are missing or against the rules holds its ground. */
    public static Outcome play(Battle battle, List<Orders> ordersBySlot) {
        return new Rules(battle, ordersBySlot).play();
    }

    private Outcome play() {
        for (int step = 0; step < STEPS; step++) {
            drive(step);
        }
        for (int slot = 0; slot < orders.size(); slot++) {
            news.add(name(slot) + describeDrive(slot) + fire(slot) + ".");
        }
        boolean taken = takeFlag();
        boolean movesOn = battle.turn() % Battle.TURNS_PER_FIELD == 0 && battle.turn() < battle.lastTurn();
        List<Tank> tanks = IntStream.range(0, orders.size())
                .mapToObj(slot -> tankAfter(slot, movesOn))
                .toList();
        Square flag = taken ? nextFlag(tanks) : battle.flag();
        if (movesOn) {
            news.add("The front moves on to a new field.");
            craters.clear();
            flag = Field.CENTRE;
        }
        Battle next = new Battle(battle.world(), battle.seed(), battle.turn() + 1, battle.lastTurn(), tanks, flag);
        return new Outcome(next, List.copyOf(craters), List.copyOf(news));
    }

    private void drive(int step) {
        List<Square> wanted = new ArrayList<>(positions);
        for (int slot = 0; slot < orders.size(); slot++) {
            String path = orders.get(slot).path();
            if (step < path.length() && !bumped.contains(slot)) {
                wanted.set(slot, positions.get(slot).step(path.charAt(step)));
            }
        }
        // A tank that is stopped can be in the way of the one behind it.
        for (List<Integer> stopped = collisions(wanted); !stopped.isEmpty(); stopped = collisions(wanted)) {
            stopped.forEach(slot -> wanted.set(slot, positions.get(slot)));
            bumped.addAll(stopped);
        }
        Collections.copy(positions, wanted);
    }

    private List<Integer> collisions(List<Square> wanted) {
        List<Integer> stopped = new ArrayList<>();
        for (int slot = 0; slot < wanted.size(); slot++) {
            Square to = wanted.get(slot);
            int occupant = positions.indexOf(to);
            boolean headOn = occupant >= 0 && wanted.get(occupant).equals(positions.get(slot));
            if (!to.equals(positions.get(slot)) && (headOn || Collections.frequency(wanted, to) > 1)) {
                stopped.add(slot);
            }
        }
        return stopped;
    }

    private String describeDrive(int slot) {
        String verb = orders.get(slot).path().isEmpty() ? " holds " : " drives to ";
        return (bumped.contains(slot) ? " crashes to a stop at " : verb) + positions.get(slot);
    }

    private String fire(int slot) {
        Square target = orders.get(slot).target();
        if (target == null) {
            return "";
        }
        craters.add(target);
        List<String> effects = new ArrayList<>();
        for (int victim = 0; victim < positions.size(); victim++) {
            int distance = positions.get(victim).distanceTo(target);
            if (distance == 1 && field.at(positions.get(victim)) == Terrain.WOODS) {
                effects.add("the woods shelter " + name(victim));
            } else if (distance <= 1) {
                hit.add(victim);
                int gain = victim == slot ? 0 : distance == 0 ? DIRECT_HIT_POINTS : SPLASH_POINTS;
                points[slot] += gain;
                effects.add((distance == 0 ? "DIRECT HIT on " : "splashes ") + name(victim) + " (+" + gain + ")");
            }
        }
        return " and shells " + target + ": " + (effects.isEmpty() ? "a miss" : String.join(", ", effects));
    }

    private boolean takeFlag() {
        int slot = positions.indexOf(battle.flag());
        if (slot < 0) {
            return false;
        }
        if (hit.contains(slot)) {
            news.add(name(slot) + " is under fire and cannot take the flag.");
            return false;
        }
        points[slot] += FLAG_POINTS;
        news.add(name(slot) + " TAKES THE FLAG (+" + FLAG_POINTS + ").");
        return true;
    }

    private Tank tankAfter(int slot, boolean movesOn) {
        Tank tank = battle.tanks().get(slot);
        int score = tank.score() + points[slot];
        int shells =
                orders.get(slot).target() == null ? Math.min(Tank.MAX_SHELLS, tank.shells() + 1) : tank.shells() - 1;
        return movesOn
                ? Tank.atStart(slot, tank.name(), score)
                : new Tank(tank.name(), positions.get(slot), shells, score);
    }

    /** A free square about one turn's drive from those who trail, and a little further from those who lead. */
    private Square nextFlag(List<Tank> tanks) {
        int best = tanks.stream().mapToInt(Tank::score).max().orElseThrow();
        List<Map<Square, Integer>> steps =
                positions.stream().map(field::stepsFrom).toList();
        List<Square> free = new ArrayList<>(field.stepsFrom(Field.CENTRE).keySet());
        free.removeAll(positions);
        Collections.shuffle(free, battle.dice(battle.turn()));
        return Collections.min(
                free,
                Comparator.comparingInt(square -> IntStream.range(0, tanks.size())
                        .map(slot -> Math.abs(steps.get(slot).getOrDefault(square, 0)
                                - (tanks.get(slot).score() == best ? STEPS + 1 : STEPS)))
                        .sum()));
    }

    private String name(int slot) {
        return battle.tanks().get(slot).name();
    }
}
