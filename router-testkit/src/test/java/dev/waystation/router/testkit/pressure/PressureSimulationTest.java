package dev.waystation.router.testkit.pressure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.testkit.RouterFaults;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A member who keeps the minimum rate is never closed for what a client with credit sends. {@code -Dpressure.runs=N} plays
 * that many seeds, starting from {@code -Dsimulation.firstSeed}.
 */
class PressureSimulationTest {
    private static final int KIB = 1024;
    private static final Duration FLOOD = Duration.ofSeconds(6);

    static LongStream seeds() {
        long first = Long.parseLong(System.getProperty("simulation.firstSeed", "1"));
        return LongStream.range(first, first + Integer.parseInt(System.getProperty("pressure.runs", "6")));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void nobodyIsClosedAndAllArrives(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Crowd crowd = flooded(seed, random);
        for (int second = 0; second < FLOOD.toSeconds(); second++) {
            crowd.run(Duration.ofSeconds(1));
            switch (random.nextInt(6)) {
                case 0 -> crowd.router.restart(Duration.ofMillis(random.nextInt(500)));
                case 1 -> RouterFaults.changeLimits(crowd.router, crowd.limits.with(Limit.CONNECTIONS, 1));
                case 2 -> RouterFaults.changeLimits(crowd.router, crowd.limits.with(Limit.SESSION_BYTE_RATE, 1 << 20));
                default -> {}
            }
        }
        crowd.drain();

        assertThat(crowd.router.count(Counter.MEMBERS))
                .isEqualTo(crowd.sessions.stream().mapToInt(List::size).sum());
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void aFailedAllocationCorruptsNothing(long seed) {
        Crowd crowd = flooded(seed, new SplittableRandom(seed));
        crowd.mayClose = true;
        int[] failures = {0};
        RouterFaults.exhaustMemory(crowd.router, () -> failures[0]++);
        crowd.run(FLOOD);
        RouterFaults.restoreMemory(crowd.router);
        crowd.drain();

        assertThat(failures[0])
                .as("a failure is slow, and so not tried again at once")
                .isLessThanOrEqualTo(1);
        assertThat(crowd.sessions.stream().flatMap(List::stream).map(member -> member.closed))
                .filteredOn(Objects::nonNull)
                .allSatisfy(reason -> assertThat(reason.message()).contains("its memory is spent"));
    }

    /** There are 128 KiB of memory for each player, which is what the promise needs. */
    private static Crowd flooded(long seed, SplittableRandom random) {
        int players = random.nextInt(4, 48);
        Crowd crowd = new Crowd(seed, Limits.defaults().with(Limit.MEMORY, Math.max(2048, players * 128L) * KIB));
        for (int left = players, size; left >= 2; left -= size) {
            size = random.nextInt(2, left + 1);
            crowd.seat(size, random.nextLong(100, 400) * KIB, Map.of());
        }
        int largest = (int) crowd.limits.get(Limit.MAX_PAYLOAD);
        for (List<Reader> session : crowd.sessions) {
            boolean toAll = random.nextBoolean();
            int senders = random.nextInt(1, toAll ? Math.min(4, session.size()) + 1 : session.size() + 1);
            for (Reader sender : session.subList(0, senders)) {
                Reader target = session.get((session.indexOf(sender) + 1) % session.size());
                int size = List.of(40, 200, 8 * KIB, 20 * KIB, largest / 5, largest)
                        .get(random.nextInt(6));
                sender.machine.bandwidth(random.nextLong(500, 2000) * KIB);
                crowd.flood(
                        sender,
                        toAll ? null : random.nextBoolean() ? target : session.get(senders % session.size()),
                        size,
                        FLOOD);
            }
        }
        return crowd;
    }
}
