package dev.waystation.router.testkit.simulation;

import dev.waystation.router.testkit.Machine;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The player at one machine, who goes from session to session, does things at random, and has a bad line. */
final class Troublemaker {
    private final Simulation simulation;
    private final Machine machine;
    private final SplittableRandom random;
    private final double eagerness;
    private @Nullable Bot bot;
    private int frozenFrames;

    Troublemaker(Simulation simulation, Machine machine, SplittableRandom random) {
        this.simulation = simulation;
        this.machine = machine;
        this.random = random;
        this.eagerness = random.nextDouble(0.1, 1);
        changeLine();
    }

    /** Plays one frame, and returns whether it did anything but poll. */
    boolean playFrame() {
        if (frozenFrames > 0) {
            frozenFrames--;
        } else if (bot != null) {
            bot.peer().poll();
        }
        if (random.nextDouble() > eagerness) {
            return false;
        }
        if (bot == null || bot.seat().closedAs != null) {
            bot = simulation.enter(machine, chooseSession(), random.nextInt(4) == 0);
            return true;
        }
        return misbehave(bot) || act(bot);
    }

    void repairLine() {
        machine.bandwidth(Long.MAX_VALUE).plugIn();
    }

    private int chooseSession() {
        List<Seat> owners = simulation.ledger.seated().stream()
                .filter(seat -> seat.owner && !simulation.isBystander(seat))
                .toList();
        return random.nextInt(1 + 8 * owners.size() * owners.size()) == 0
                ? Peer.HOST
                : owners.get(random.nextInt(owners.size())).session;
    }

    private boolean misbehave(Bot bot) {
        switch (random.nextInt(2000)) {
            case 0, 1, 2, 3 -> frozenFrames = random.nextInt(300);
            case 4, 5, 6 -> machine.stall(Duration.ofMillis(random.nextInt(2000)));
            case 7 -> machine.stall(Duration.ofMillis(random.nextInt(8000)));
            case 8 -> machine.cut();
            case 9, 10, 11, 12 -> changeLine();
            case 13, 14, 15, 16 -> bot.leave();
            default -> {
                return false;
            }
        }
        return true;
    }

    private boolean act(Bot bot) {
        if (!bot.canAct()) {
            return false;
        }
        // Guests try what only an owner may, too.
        int choice = random.nextInt(1000);
        if (choice < 2) {
            bot.peer().end();
        } else if (choice < 8) {
            bot.removeSomeone();
        } else if (choice < 20) {
            bot.fiddleWithLock();
        } else if (choice < 350) {
            bot.sendToSomeone(Payloads.any(bot.nextNumber(), random));
        } else {
            bot.broadcast(Payloads.any(bot.nextNumber(), random));
        }
        return true;
    }

    private void changeLine() {
        machine.lag(Duration.ofMillis(random.nextInt(40)))
                .jitter(Duration.ofMillis(random.nextInt(20)))
                .bandwidth(random.nextInt(4) == 0 ? random.nextInt(8_000, 400_000) : Long.MAX_VALUE)
                .socketBuffer(4096 << random.nextInt(6))
                .splits(random.nextInt(5) == 0);
    }
}
