package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.hub.Hub;
import dev.waystation.relay.hub.InMemoryStorage;
import dev.waystation.relay.hub.LedgerStorage;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** One seeded run of players and a hub under faults: safety is checked after every write, and recovery at the end. */
final class Simulation {
    enum Broken {
        NOTHING,
        SAVING_BEFORE_SENDING,
        STORING_BEFORE_CONFIRMING,
        DROPPING_A_RECLAIMED_STACK
    }

    private static final int STEPS = 300;
    private static final RelaySettings SETTINGS = RelaySettings.DEFAULTS
            .withTick(Duration.ofMillis(500))
            .withPendingTimeout(Duration.ofDays(1), Duration.ofSeconds(8));

    /** Counts what the runs reached, so that a simulation which has stopped reaching it fails. */
    final Map<String, Integer> reached = new TreeMap<>();

    private final Random random;
    private final Broken broken;
    private final List<Player> players = new ArrayList<>();
    private final List<String> allParts = new ArrayList<>();
    private final InMemoryStorage disk = new InMemoryStorage();
    private final double faultRate;
    private boolean faulty;
    private Hub hub;

    Simulation(long seed, Broken broken) {
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.broken = broken;
        this.faultRate = 0.01 + 0.14 * random.nextDouble();
    }

    void run() throws IOException {
        hub = Hub.open(new FlakyStorage());
        for (int i = 3 + random.nextInt(2); i > 0; i--) {
            players.add(new Player("p" + i));
        }
        Collections.sort(allParts);
        players.forEach(Player::join);
        faulty = true;
        for (int step = 0; step < STEPS; step++) {
            Player player = pick(players);
            try {
                act(player);
            } catch (Crash crash) {
                player.crash();
            }
        }
        faulty = false;
        settle();
    }

    private void act(Player player) throws IOException {
        if (fault(0.03)) {
            restartHub();
        } else if (player.relay == null) {
            if (random.nextInt(8) == 0) {
                player.join();
            }
        } else if (fault(0.15)) {
            player.crash();
        } else if (random.nextInt(4) == 0) {
            player.play();
        } else {
            player.tick();
        }
    }

    private void restartHub() throws IOException {
        hub = Hub.open(new FlakyStorage());
        players.stream().filter(player -> player.relay != null).forEach(player -> player.link.plugInto(hub));
    }

    private void settle() {
        players.stream().filter(player -> player.relay == null).forEach(Player::join);
        int quiet = 0;
        for (int round = 0; round < 200 && quiet < 6; round++) {
            for (Player player : players) {
                player.world.time = player.world.time.plusSeconds(300);
                player.tick();
                if (player.relay.docks().records().stream().anyMatch(record -> record.isIn(DockPhase.ACTIVE))) {
                    player.relay.docks().requestRelease(0).getNow(null);
                }
            }
            quiet = hub.ledger().recordCount() == 0 ? quiet + 1 : 0;
        }
        assertThat(hub.ledger().fullRecords()).isEmpty();
        for (Player player : players) {
            assertThat(player.world.labels())
                    .containsExactlyInAnyOrderElementsOf(allParts.stream()
                            .filter(part -> part.startsWith(player.name))
                            .toList());
        }
    }

    private void assertEachPartHeldOnce() {
        LedgerStorage.Entry ledger = disk.load();
        List<String> held = new ArrayList<>();
        ledger.docks().stream()
                .filter(dock -> dock.parked() != null)
                .forEach(dock -> held.addAll(ToyCraft.in(dock.parked().cargo()).names()));
        players.forEach(player -> held.addAll(Holdings.of(player.name, player.world.save, ledger)));
        Collections.sort(held);
        if (!held.equals(allParts)) {
            throw new AssertionError("the parts held are " + held + ", not " + allParts + describe(ledger));
        }
    }

    private String describe(LedgerStorage.Entry ledger) {
        StringBuilder text = new StringBuilder();
        ledger.docks().forEach(dock -> text.append("\n").append(dock));
        for (Player player : players) {
            AgentState state = AgentState.decode(player.world.save.relayState());
            text.append("\n%s saved %s holding %s, pending %s"
                    .formatted(
                            player.name,
                            player.world.save.fleet().stream()
                                    .map(craft -> craft.id() + "=" + craft.labels())
                                    .toList(),
                            state.held,
                            state.pending));
        }
        return text.toString();
    }

    private boolean fault(double weight) {
        return faulty && random.nextDouble() < faultRate * weight;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** A process dying in the middle of a call. */
    private static final class Crash extends RuntimeException {}

    private final class Player {
        final String name;
        final ToyWorld world;
        Relay relay;
        LossyLink link;
        long nanos;

        Player(String name) {
            this.name = name;
            // Every world counts from 1, so ids collide.
            ToyCraft[] fleet = LongStream.rangeClosed(1, 3)
                    .mapToObj(id ->
                            ToyCraft.of(id, Table.orbit(7e6 + 1e6 * random.nextDouble(), 0), List.of(name + "-" + id)))
                    .toArray(ToyCraft[]::new);
            this.world = new FlakyWorld(fleet);
            allParts.addAll(world.labels());
        }

        void join() {
            link = new LossyLink(name);
            relay = new Relay(world, link, name, SETTINGS, random::nextLong);
        }

        void crash() {
            relay = null;
            link.close();
            world.load(world.save);
        }

        void tick() {
            world.time = world.time.plusSeconds(random.nextInt(20));
            nanos += 500_000_000L;
            Frame frame = relay.tick(nanos);
            frame.ended().ifPresent(refusal -> {
                throw new AssertionError(name + " was refused: " + refusal);
            });
            frame.chips().forEach(chip -> reached.merge(chip.kind().name(), 1, Integer::sum));
        }

        void play() {
            DockAgent docks = relay.docks();
            long craft = world.fleet.isEmpty() ? 1 : pick(world.fleet).id();
            long other = 1L + random.nextInt(4);
            switch (random.nextInt(12)) {
                case 0, 1, 2 -> docks.claim(craft, pick(players).name, other).getNow(null);
                case 3 -> docks.requestUndock(other).getNow(null);
                case 4 -> docks.requestRelease(craft).getNow(null);
                case 5, 6 -> docks.requestTransfer(0).getNow(null);
                case 7, 8 -> docks.reclaim(0).getNow(null);
                case 9 -> docks.cancelClaim(other).getNow(null);
                case 10 -> docks.attach(craft, other);
                default -> saveOrLeave();
            }
        }

        private void saveOrLeave() {
            boolean leaving = random.nextBoolean();
            try {
                if (leaving) {
                    relay.close();
                } else {
                    relay.docks().checkpoint();
                }
            } catch (IOException e) {
                reached.merge("failed save", 1, Integer::sum);
            }
            if (leaving) {
                crash();
            }
        }
    }

    private final class FlakyWorld extends ToyWorld {
        FlakyWorld(ToyCraft[] fleet) {
            super(Instant.EPOCH, fleet);
        }

        @Override
        public void checkpoint(byte[] relayState) throws IOException {
            if (fault(0.3)) {
                throw new Crash();
            }
            if (fault(1)) {
                throw new IOException("disk full");
            }
            if (broken == Broken.SAVING_BEFORE_SENDING && fault(1)) {
                return;
            }
            super.checkpoint(relayState);
            assertEachPartHeldOnce();
            if (fault(0.7)) {
                throw new Crash();
            }
        }

        @Override
        public void remove(long id) {
            if (broken != Broken.DROPPING_A_RECLAIMED_STACK
                    || !Holdings.staleStacks(
                                    AgentState.decode(save.relayState()),
                                    disk.load().docks())
                            .contains(id)) {
                super.remove(id);
            }
        }

        @Override
        public boolean acceptsDock(String owner, long craftId) {
            return !fault(1);
        }
    }

    private final class FlakyStorage implements LedgerStorage {
        @Override
        public Entry load() {
            return disk.load();
        }

        @Override
        public void commit(Entry entry) throws IOException {
            if (fault(0.5)) {
                throw new IOException("nothing was written");
            }
            if (broken == Broken.STORING_BEFORE_CONFIRMING && fault(1)) {
                return;
            }
            disk.commit(entry);
            entry.accounts().stream()
                    .filter(account -> !account.lastMoveAccepted())
                    .forEach(account -> reached.merge("rejected move", 1, Integer::sum));
            assertEachPartHeldOnce();
            if (fault(0.5)) {
                throw new IOException("written, but the confirmation was lost");
            }
        }
    }

    /** Drops and repeats messages, and delays some until later ones have passed them. */
    private final class LossyLink extends Cable {
        private final List<PlayerMessage> up = new ArrayList<>();
        private final List<HubMessage> down = new ArrayList<>();

        LossyLink(String owner) {
            super(hub, owner);
        }

        @Override
        void plugInto(Hub restarted) {
            up.clear();
            down.clear();
            super.plugInto(restarted);
        }

        @Override
        public void send(PlayerMessage message) {
            if (carries(message, up)) {
                socket.send(message);
            }
        }

        @Override
        public HubMessage poll() {
            if (!up.isEmpty() && releases()) {
                socket.send(up.remove(random.nextInt(up.size())));
            }
            if (!down.isEmpty() && releases()) {
                return down.remove(random.nextInt(down.size()));
            }
            HubMessage message = socket.poll();
            return message != null && carries(message, down) ? message : null;
        }

        private boolean releases() {
            return !faulty || random.nextInt(8) == 0;
        }

        private <M> boolean carries(M message, List<M> delayed) {
            if (fault(1)) {
                delayed.add(message);
                return random.nextBoolean();
            }
            return !fault(0.7);
        }
    }
}
