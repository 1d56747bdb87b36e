package dev.waystation.router.testkit.simulation;

import static dev.waystation.router.testkit.simulation.Audit.require;

import dev.waystation.router.client.Network;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.testkit.TestNetwork;
import dev.waystation.router.testkit.TestRouter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * One seed's run: half a minute of trouble, then calm, then everybody goes. Three bystanders must play on through it all,
 * although the line of one keeps breaking.
 */
final class Simulation {
    private static final Duration FRAME = Duration.ofMillis(20);
    private static final int TROUBLED_FRAMES = 1500;

    /** Longer than any timeout, and than the slowest rate takes for all that can be queued. */
    private static final Duration CALM = Duration.ofSeconds(60);

    private static final String COMMUTER = "cy";

    final Ledger ledger = new Ledger();
    final TestNetwork network;
    final TestRouter router;
    final Operator operator;

    /** What players did, polling aside. */
    long steps;

    /** Packets, turns of the client and the router, and frames. The memory is checked after each. */
    long events;

    private final Scissors scissors;
    private final SplittableRandom random;
    private final long budget;
    private final List<Bot> bots = new ArrayList<>();
    private final List<Bot> bystanders = new ArrayList<>();
    private final List<Troublemaker> troublemakers = new ArrayList<>();

    private Simulation(long seed) {
        network = TestNetwork.seeded(seed);
        random = new SplittableRandom(seed).split();
        Limits limits = smallLimits();
        budget = limits.get(Limit.MEMORY);
        router = network.machine("router").startRouter(limits);
        operator = new Operator(network, router, ledger, bots, random.split());
        scissors = new Scissors(network, network.machine(COMMUTER).lag(FRAME), ledger, random.split());
    }

    /** Plays and audits one run. A failure names the seed. */
    static Simulation run(long seed) {
        Simulation simulation = new Simulation(seed);
        try {
            simulation.seatBystanders();
            simulation.makeTrouble();
            simulation.calmDown();
            simulation.goHome();
            Audit.check(simulation.ledger.all());
            return simulation;
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(
                    "%s (%s); replay it with -Dsimulation.seed=%d".formatted(e.getMessage(), simulation.network, seed),
                    e);
        }
    }

    Bot add(Seat seat, Peer peer) {
        Bot bot = new Bot(seat, peer, ledger, random);
        bots.add(bot);
        return bot;
    }

    /** Ends the record of a game that has crashed. What it had not polled is lost with it. */
    void bury(Bot bot) {
        bot.seat().onClosed(Reason.Kind.CANCELLED);
        bots.remove(bot);
    }

    boolean isBystander(Seat seat) {
        return bystanders.stream().anyMatch(bot -> bot.seat().equals(seat));
    }

    private Limits smallLimits() {
        return Limits.defaults()
                .with(Limit.MEMORY, random.nextInt(384, 1280) * 1024L)
                .with(Limit.MAX_PAYLOAD, Payloads.LARGEST)
                .with(Limit.BACKLOG, random.nextInt(100, 250) * 1024L)
                .with(Limit.MIN_DRAIN_RATE, 32 * 1024)
                .with(Limit.STALL_TIMEOUT, random.nextInt(300, 3000))
                .with(Limit.CONTROL_RATE, random.nextInt(3, 10))
                .with(Limit.INFLATE_RATE, random.nextInt(48, 256) * 1024L)
                .with(Limit.HEARTBEAT_TIMEOUT, random.nextInt(1000, 5000))
                .with(Limit.KEEPALIVE, 4000)
                .with(Limit.LINGER, random.nextInt(500, 5000));
    }

    private void seatBystanders() {
        for (String name : List.of("ada", "ben", COMMUTER)) {
            Seat seat = ledger.newSeat(name, false);
            Network line = name.equals(COMMUTER)
                    ? scissors.network()
                    : network.machine(name).network();
            Peer peer = new ClientPeer(
                    seat,
                    line,
                    game -> bystanders.isEmpty()
                            ? game.host(router.address(), SessionOptions.named(name))
                            : game.join(router.address(), bystanders.get(0).seat().session));
            bystanders.add(add(seat, peer));
            network.settle();
            peer.poll();
        }
    }

    private void commute() {
        switch (random.nextInt(300)) {
            case 0, 1, 2, 3 -> scissors.cutSoon();
            case 4 -> network.machine(COMMUTER).changeAddress();
            case 5 -> network.machine(COMMUTER).stall(Duration.ofMillis(random.nextInt(2500)));
            default -> {}
        }
    }

    private void makeTrouble() {
        for (int left = random.nextInt(6, 16); left > 0; left--) {
            troublemakers.add(new Troublemaker(this, network.machine("pc" + left), random.split()));
        }
        for (int frame = 0; frame < TROUBLED_FRAMES; frame++) {
            for (Troublemaker troublemaker : troublemakers) {
                steps += troublemaker.playFrame() ? 1 : 0;
            }
            Bot bystander = bystanders.get(frame % bystanders.size());
            bystander.peer().poll();
            require(bystander.canAct(), () -> "a bystander was closed as " + bystander.seat().closedAs);
            bystander.broadcast(Payloads.small(bystander.nextNumber(), random));
            commute();
            run(FRAME, operator::restartIfDue);
        }
    }

    private void calmDown() {
        troublemakers.forEach(Troublemaker::repairLine);
        scissors.putAway();
        settle();
        for (Bot bot : bots) {
            Seat seat = bot.seat();
            if (seat.closedAs == null) {
                seat.survived = true;
                require(bot.canAct() && bot.peer().isIdle(), () -> "stuck: " + seat + " has not settled");
                require(seat.away.isEmpty(), () -> "inconsistent: " + seat + " takes " + seat.away + " to be away");
                List<Seat> present = ledger.seatedIn(seat.session).stream()
                        .map(life -> life.player)
                        .toList();
                require(
                        Set.copyOf(seat.members.values()).equals(Set.copyOf(present)),
                        () -> seat + " takes the members to be " + seat.members.values() + ", not " + present);
            }
        }
        bystanders.forEach(bot -> require(bot.seat().survived, () -> "a bystander was closed"));
        requireCount(Counter.CONNECTIONS, ledger.seated().size());
        requireCount(Counter.MEMBERS, ledger.seated().size());
        requireCount(Counter.AWAY, 0);
    }

    private void goHome() {
        if (random.nextBoolean()) {
            bots.forEach(Bot::leave);
        } else {
            router.stop();
        }
        settle();
        Arrays.stream(Counter.values()).filter(Counter::isAmount).forEach(amount -> requireCount(amount, 0));
    }

    /** The last poll includes those that have closed, so that a second closed event would be seen. */
    private void settle() {
        List<Bot> open =
                bots.stream().filter(bot -> bot.seat().closedAs == null).toList();
        TestNetwork.Task frames =
                network.every(FRAME, () -> open.forEach(bot -> bot.peer().poll()));
        run(CALM, () -> {});
        frames.cancel();
        Duration calmEnded = network.elapsed();
        network.settle();
        require(network.elapsed().equals(calmEnded), () -> "stuck: the network was still busy after " + CALM);
        bots.forEach(bot -> bot.peer().poll());
    }

    private void run(Duration duration, Runnable afterEachEvent) {
        boolean[] over = {false};
        network.after(duration, () -> over[0] = true);
        network.runUntil(() -> {
            events++;
            afterEachEvent.run();
            long used = router.count(Counter.MEMORY_BYTES);
            require(used >= 0 && used <= budget, () -> "over budget: " + used + " bytes are in use, of " + budget);
            return over[0];
        });
    }

    private void requireCount(Counter counter, long expected) {
        long count = router.count(counter);
        require(count == expected, () -> "leaked: " + counter + " is " + count + ", not " + expected);
    }
}
