package dev.waystation.router.testkit.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.Codec;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.SharedMap;
import dev.waystation.router.client.Ticket;
import dev.waystation.router.client.Transaction;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.testkit.Machine;
import dev.waystation.router.testkit.TestNetwork;
import dev.waystation.router.testkit.TestRouter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Players race to write two small maps while they come, go, crash and are cut off, and the router restarts. At every event,
 * what each of them holds must be a state of the {@link StoreModel}. {@code -Dstore.runs=N} plays that many seeds.
 */
class StoreSimulationTest {
    private static final Duration FRAME = Duration.ofMillis(20);
    private static final List<String> KEYS =
            IntStream.range(0, 12).mapToObj(n -> "ab".charAt(n % 2) + "/" + n).toList();
    private static final Set<String> VERDICTS = Set.of("true", "false", "STORE_FULL", "NOT_ALLOWED");

    /** What one member held at one event: the latest transaction, and the entries. */
    private record Sighting(String who, String latest, Map<String, StoreModel.Cell> cells, boolean justCommitted) {}

    private final StoreModel model = new StoreModel();
    private final Map<String, StoreModel.Intent> intents = new HashMap<>();
    private final Map<String, Request<Boolean>> outcomes = new HashMap<>();
    private final List<Sighting> sightings = new ArrayList<>();

    static LongStream seeds() {
        long first = Long.parseLong(System.getProperty("simulation.firstSeed", "1"));
        return LongStream.range(first, first + Integer.parseInt(System.getProperty("store.runs", "4")));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void everyMemberHoldsWhatTheModelSays(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        TestNetwork network = TestNetwork.seeded(seed);
        TestRouter router = network.machine("router")
                .startRouter(Limits.defaults().with(Limit.STORE_ENTRIES, 10).with(Limit.STORE_BYTES, 30_000));
        Bot witness =
                new Bot(network.machine("witness"), true, game -> game.host(router.address(), Lan.DEN.seats(100)));
        network.runUntil(witness.session.joined()::isDone);
        Function<Multiplayer<String>, Session<String>> join =
                game -> game.join(witness.session.invite().orElseThrow());
        List<Bot> bots = new ArrayList<>(List.of(witness));
        while (bots.size() < 6) {
            Machine machine = network.machine("pc" + bots.size()).jitter(Duration.ofMillis(random.nextInt(60)));
            bots.add(new Bot(machine.splits(random.nextInt(4) == 0), false, join));
        }

        for (int frame = 1; frame <= 1500; frame++) {
            int index = random.nextInt(bots.size());
            Bot bot = bots.get(index);
            Optional<Ticket> ticket = bot.session.ticket();
            int fault = index == 0 ? -1 : random.nextInt(100);
            if (fault == 0 || bot.session.closed().isDone()) {
                bot.session.leave();
                bots.set(index, new Bot(bot.machine, false, join));
            } else if (fault == 1 && ticket.isPresent()) {
                bot.machine.crash();
                bots.set(index, new Bot(bot.machine, false, game -> game.rejoin(ticket.get())));
            } else if (fault == 2) {
                bot.machine.cut();
            }
            if (frame % 400 == 0) {
                router.restart(Duration.ofMillis(random.nextInt(300)));
            }
            bots.forEach(each -> each.play(random));
            network.run(FRAME);
        }
        network.settle();
        bots.forEach(bot -> bot.session.poll(bot));

        check();
        assertThat(bots).filteredOn(bot -> bot.seated).extracting(Bot::cells).containsOnly(witness.cells());
    }

    private void check() {
        for (Sighting sighting : sightings) {
            List<Map<String, StoreModel.Cell>> states = model.states.getOrDefault(sighting.latest, List.of());
            assertThat((sighting.justCommitted ? states.subList(0, 1) : states).contains(sighting.cells))
                    .as("whether what %s held after %s is in the model", sighting.who, sighting.latest)
                    .isTrue();
        }
        Set<String> seen = new HashSet<>();
        outcomes.forEach((id, request) -> {
            String outcome = request.result()
                    .map(String::valueOf)
                    .orElse(request.failure().map(why -> why.kind().name()).orElse(""));
            seen.add(outcome);
            if (VERDICTS.contains(outcome)) {
                assertThat(model.states.containsKey(id))
                        .as("%s, which ended as %s", id, outcome)
                        .isEqualTo(outcome.equals("true"));
            }
        });
        assertThat(seen).containsAll(VERDICTS);
    }

    /** Every transaction also writes its id, by which any member knows its place in the order. */
    private final class Bot implements SessionListener<String> {
        final Machine machine;
        final Session<String> session;
        final boolean witness;
        boolean seated;

        Bot(Machine machine, boolean witness, Function<Multiplayer<String>, Session<String>> entry) {
            this.machine = machine;
            this.witness = witness;
            this.session = entry.apply(Multiplayer.game("store/1")
                    .messages(Codec.text())
                    .network(machine.network())
                    .build());
            map("order").onChange((key, id, by) -> {
                if (witness) {
                    model.commit(id.orElseThrow(), Objects.requireNonNull(intents.get(id.orElseThrow())));
                }
                look(true);
            });
        }

        void play(SplittableRandom random) {
            session.poll(this);
            if (!seated || random.nextInt(3) > 0) {
                return;
            }
            String id = "t" + intents.size();
            StoreModel.Intent intent = new StoreModel.Intent(session.self().id(), new HashMap<>(), new ArrayList<>());
            Transaction transaction = session.transaction().put(map("order"), "latest", id);
            for (int steps = random.nextInt(1, 4); steps > 0; steps--) {
                String key = KEYS.get(random.nextInt(KEYS.size()));
                SharedMap<String> map = map(key.substring(0, 1));
                String value = id + (random.nextInt(40) == 0 ? " ".repeat(17_000) : "");
                if (random.nextBoolean()) {
                    transaction.expect(
                            map,
                            key,
                            map.entry(key).map(SharedMap.Entry::version).orElse(0L));
                    intent.expected().put(key, map.get(key).orElse(""));
                }
                int action = random.nextInt(16);
                SharedMap.WhenOwnerLeaves fate =
                        action < 2 ? List.of(SharedMap.WhenOwnerLeaves.values()).get(action) : null;
                intent.writes().add(new StoreModel.Write(key, action > 10 ? null : value, fate));
                if (fate != null) {
                    transaction.putOwned(map, key, value, fate);
                } else if (action > 10) {
                    transaction.remove(map, key);
                } else {
                    transaction.put(map, key, value);
                }
            }
            intents.put(id, intent);
            outcomes.put(id, transaction.commit());
        }

        Map<String, StoreModel.Cell> cells() {
            Map<String, StoreModel.Cell> cells = new HashMap<>();
            for (String key : KEYS) {
                map(key.substring(0, 1))
                        .entry(key)
                        .ifPresent(entry -> cells.put(
                                key,
                                new StoreModel.Cell(
                                        entry.value().intern(),
                                        entry.owner().map(Member::id).orElse(0))));
            }
            return cells;
        }

        @Override
        public void onJoined(SessionListing listing) {
            seated = true;
            look(false);
        }

        @Override
        public void onMemberLeft(Member member, LeaveReason reason) {
            if (witness) {
                model.leave(member.id());
            }
            look(false);
        }

        @Override
        public void onMemberJoined(Member member) {
            look(false);
        }

        @Override
        public void onMessage(Member from, String message) {
            throw new AssertionError("nobody sends messages here");
        }

        @Override
        public void onClosed(Reason reason) {
            assertThat(reason.kind()).as(reason.message()).isNotEqualTo(Reason.Kind.PROTOCOL_ERROR);
            seated = false;
        }

        private SharedMap<String> map(String name) {
            return session.map(name, Codec.text());
        }

        private void look(boolean justCommitted) {
            sightings.add(
                    new Sighting(machine.name(), map("order").get("latest").orElse(""), cells(), justCommitted));
        }
    }
}
