package dev.waystation.router.testkit.simulation;

import static dev.waystation.router.testkit.simulation.Audit.require;

import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.testkit.Machine;
import dev.waystation.router.testkit.RawConnection;
import dev.waystation.router.testkit.TestNetwork;
import dev.waystation.router.testkit.TestRouter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** One seed's run: half a minute of trouble, then calm, then everybody goes. Two bystanders play on through it all. */
final class Simulation {
    private static final Duration FRAME = Duration.ofMillis(20);
    private static final int TROUBLED_FRAMES = 1500;

    /** Longer than any timeout, and than the slowest rate takes for all that can be queued. */
    private static final Duration CALM = Duration.ofSeconds(60);

    final Ledger ledger = new Ledger();
    final TestRouter router;

    /** What players did, polling aside. */
    long steps;

    /** Packets, turns of the client and the router, and frames. The memory is checked after each. */
    long events;

    long linkedBlocks;

    private final TestNetwork network;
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

    Bot enter(Machine machine, int session, boolean stock) {
        Seat seat = ledger.newSeat(machine.name());
        seat.owner = session == Peer.HOST;
        Peer peer = stock
                ? new StockPeer(seat, new RawConnection(machine, router), session, () -> linkedBlocks++)
                : new ClientPeer(seat, machine, router, session);
        Bot bot = new Bot(seat, peer, ledger, random);
        bots.add(bot);
        return bot;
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
                .with(Limit.KEEPALIVE, 4000)
                .with(Limit.LINGER, random.nextInt(500, 5000));
    }

    private void seatBystanders() {
        int session = Peer.HOST;
        for (String name : List.of("ada", "ben")) {
            Bot bot = enter(network.machine(name), session, false);
            bystanders.add(bot);
            network.settle();
            bot.peer().poll();
            session = bot.seat().session;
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
            run(FRAME);
        }
    }

    private void calmDown() {
        troublemakers.forEach(Troublemaker::repairLine);
        settle();
        for (Bot bot : bots) {
            Seat seat = bot.seat();
            if (seat.closedAs == null) {
                seat.survived = true;
                require(bot.canAct() && bot.peer().isIdle(), () -> "stuck: " + seat + " has not settled");
                List<Seat> present = ledger.seatedIn(seat.session);
                require(
                        Set.copyOf(seat.members.values()).equals(Set.copyOf(present)),
                        () -> seat + " takes the members to be " + seat.members.values() + ", not " + present);
            }
        }
        bystanders.forEach(bot -> require(bot.seat().survived, () -> "a bystander was closed"));
        requireCount(Counter.CONNECTIONS, ledger.seated().size());
    }

    private void goHome() {
        if (random.nextBoolean()) {
            bots.forEach(Bot::leave);
        } else {
            router.stop();
        }
        settle();
        requireCount(Counter.CONNECTIONS, 0);
        requireCount(Counter.SESSIONS, 0);
        requireCount(Counter.MEMORY_BYTES, 0);
    }

    /** The last poll includes those that have closed, so that a second closed event would be seen. */
    private void settle() {
        List<Bot> open =
                bots.stream().filter(bot -> bot.seat().closedAs == null).toList();
        TestNetwork.Task frames =
                network.every(FRAME, () -> open.forEach(bot -> bot.peer().poll()));
        run(CALM);
        frames.cancel();
        Duration calmEnded = network.elapsed();
        network.settle();
        require(network.elapsed().equals(calmEnded), () -> "stuck: the network was still busy after " + CALM);
        bots.forEach(bot -> bot.peer().poll());
    }

    private void run(Duration duration) {
        boolean[] over = {false};
        network.after(duration, () -> over[0] = true);
        network.runUntil(() -> {
            events++;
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
