package dev.waystation.router.testkit.simulation;

import dev.waystation.router.client.Ticket;
import dev.waystation.router.testkit.Machine;
import dev.waystation.router.testkit.RawConnection;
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
    private final Scissors scissors;
    private @Nullable Bot bot;
    private @Nullable Ticket savedTicket;
    private int frozenFrames;
    private int framesUntilStart;

    Troublemaker(Simulation simulation, Machine machine, SplittableRandom random) {
        this.simulation = simulation;
        this.machine = machine;
        this.random = random;
        this.eagerness = random.nextDouble(0.1, 1);
        this.scissors = new Scissors(simulation.network, machine, simulation.ledger, random);
        changeLine();
    }

    /** Plays one frame, and returns whether it did anything but poll. */
    boolean playFrame() {
        if (framesUntilStart > 0) {
            framesUntilStart--;
            return false;
        }
        if (frozenFrames > 0) {
            frozenFrames--;
        } else if (bot != null && bot.seat().closedAs == null) {
            bot.peer().poll();
        }
        if (random.nextDouble() > eagerness) {
            return false;
        }
        if (bot == null || bot.seat().closedAs != null) {
            bot = bot == null || savedTicket == null ? enter() : rejoin(bot.seat(), savedTicket);
            savedTicket = null;
            return true;
        }
        return misbehave(bot) || act(bot);
    }

    void repairLine() {
        scissors.putAway();
        machine.bandwidth(Long.MAX_VALUE).plugIn();
    }

    private Bot enter() {
        Seat host = chooseHost();
        Seat seat = simulation.ledger.newSeat(machine.name(), random.nextInt(4) == 0);
        if (seat.stock) {
            seat.owner = host == null;
            RawConnection connection = new RawConnection(machine, simulation.router);
            return simulation.add(seat, new StockPeer(seat, connection, host == null ? Peer.HOST : host.session));
        }
        Entrance entrance = new Entrance(simulation.router.address(), simulation.ledger, random);
        return simulation.add(seat, new ClientPeer(seat, scissors.network(), game -> entrance.enter(game, host)));
    }

    private Bot rejoin(Seat crashed, Ticket ticket) {
        Seat seat = simulation.ledger.nextLife(crashed);
        return simulation.add(seat, new ClientPeer(seat, scissors.network(), game -> game.rejoin(ticket)));
    }

    private @Nullable Seat chooseHost() {
        List<Seat> owners = simulation.ledger.seated().stream()
                .filter(seat -> seat.owner && !simulation.isBystander(seat))
                .toList();
        return random.nextInt(1 + 8 * owners.size() * owners.size()) == 0
                ? null
                : owners.get(random.nextInt(owners.size()));
    }

    private boolean misbehave(Bot bot) {
        switch (random.nextInt(2000)) {
            case 0, 1, 2, 3 -> {
                frozenFrames = random.nextInt(300);
                simulation.ledger.note(Situation.GAME_STOPPED_POLLING);
            }
            case 4, 5, 6 -> machine.stall(Duration.ofMillis(random.nextInt(2000)));
            case 7, 8 -> machine.stall(Duration.ofMillis(random.nextInt(8000)));
            case 9, 10, 11, 12 -> changeLine();
            case 13, 14, 15, 16 -> bot.leave();
            case 17, 18 -> machine.cut();
            case 19, 20, 21, 22, 23, 24, 25, 26 -> scissors.cutSoon();
            case 27, 28 -> {
                machine.changeAddress();
                simulation.ledger.note(Situation.NEW_ADDRESS);
            }
            case 29, 30, 31, 32 -> crash(bot);
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Half the time the router is not told, and the ticket meets a seat that seems taken. */
    private void crash(Bot bot) {
        if (bot.seat().stock) {
            return;
        }
        savedTicket =
                bot.peer().ticket().map(Ticket::encode).map(Ticket::decode).orElse(null);
        if (random.nextBoolean()) {
            machine.changeAddress();
        }
        machine.crash();
        simulation.bury(bot);
        // Now and then for longer than the grace, so that the ticket is of no use.
        framesUntilStart = random.nextInt(1 << random.nextInt(12));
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
        } else if (choice < 40) {
            bot.useLobby();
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
