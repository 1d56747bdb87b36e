package dev.waystation.it.orbits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.examples.orbits.world.Craft;
import dev.waystation.it.orbits.Census.Holding;
import dev.waystation.it.orbits.DrillPilot.Task;
import dev.waystation.it.support.Log;
import dev.waystation.it.support.Program;
import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.DockSnapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The seed fixes who is killed and after which line of the pilots' output; the scheduler adds randomness of its own. */
@Tag("ci")
class CustodyUnderKillsTest {
    private static final int KILLS = Integer.getInteger("orbits.kills", 20);
    private static final long SEED = Long.getLong("orbits.seed", 1);
    /** About as many as the pilots print in one loop. */
    private static final int LINES_PER_LOOP = 30;

    private static final long MAX_JITTER_NANOS = 8_000_000;

    private final SplittableRandom random = new SplittableRandom(SEED);
    private final Map<String, Integer> tally = new TreeMap<>();
    private Drill drill;
    private Log log;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        drill = new Drill(folder);
        log = drill.log;
        drill.start();
    }

    @AfterEach
    void endProcesses() {
        drill.discard();
    }

    @Test
    void everyCraftHasOneHolderWhoeverIsKilledAndWhenever() throws Exception {
        drill.set(Task.LOOP, drill.ada, drill.ben);
        for (int kills = 0; kills < KILLS; ) {
            killAfterLines(random.nextInt(LINES_PER_LOOP));
            // Often the next kill comes in the first steps of the recovery.
            while (++kills < KILLS && random.nextInt(3) == 0) {
                killAfterLines(1 + random.nextInt(3));
            }
            drill.awaitEveryKindOfMove();
            drill.assertOneHolderEach(drill.settle());
            count("audits");
            drill.set(Task.LOOP, drill.ada, drill.ben);
        }

        drill.settle();
        killAll(List.of(drill.ada, drill.ben, drill.hub));
        drill.assertOneHolderEach(drill.docks());
        assertThat(log.since(0)).noneMatch(line -> line.matches(".*hears (DOCK_LOST|UNREADABLE_CRAFT|SAVE_FAILED)"));
        assertThat(log.since(0).stream()
                        .filter(line -> line.startsWith("hub: Invite: "))
                        .distinct())
                .hasSize(1);

        log.since(0).stream()
                .filter(line -> line.matches("\\w+: (made|took back) .*"))
                .forEach(line -> count(line.substring(line.indexOf(' ') + 1)));
        System.out.println(KILLS + " kills with seed " + SEED + ": " + tally);
    }

    @Test
    void aParcelForAnOfflineGuestArrivesOnceWithTheSameBytes() throws Exception {
        drill.set(Task.ACCEPT, drill.ben);
        drill.set(Task.DOCK, drill.ada);
        log.awaitLine(0, "ben: hears DOCKED");
        drill.ben.kill();
        drill.set(Task.RELEASE_A_PARCEL, drill.ada);
        log.awaitLine(0, "ada: made RELEASE");
        killAll(List.of(drill.hub, drill.ada));

        List<DockSnapshot> docks = drill.docks();
        Cargo parcel = docks.get(0).cargo(DockSnapshot.Leg.HOME);
        assertThat(TellingLink.bytesOf(parcel)).isEqualTo(log.awaitLine(0, "ada: sends RELEASE "));
        assertThat(drill.assertOneHolderEach(docks))
                .filteredOn(holding -> holding.holder().equals(Census.HUB))
                .extracting(Holding::part)
                .containsExactly("ben tank", "ben ship");

        drill.hub.start();
        drill.ben.start();
        log.awaitLine(0, "ben: hears PARCEL_RETURNED");
        assertThat(log.awaitLine(0, "ben: is offered ")).isEqualTo(TellingLink.bytesOf(parcel));
        killAll(List.of(drill.hub, drill.ben));

        int secondReturn = log.end();
        drill.hub.start();
        drill.ben.start();
        drill.set(Task.SAVE, drill.ben);
        assertThat(log.since(secondReturn)).noneMatch(line -> line.startsWith("ben: is offered"));
        assertThat(log.since(0)).containsOnlyOnce("ben: made TAKE_HOME", "ben: hears PARCEL_RETURNED");
        assertThat(drill.assertOneHolderEach(drill.docks()))
                .allMatch(holding -> holding.holder().equals(holding.owner()));
        assertThat(drill.saveOf("ben").fleet())
                .extracting(Craft::parts)
                .containsOnlyOnce(Census.craftIn(parcel).parts());
    }

    private void killAfterLines(int count) throws IOException, InterruptedException {
        List<Program> victims = switch (random.nextInt(10)) {
            case 0 -> List.of(drill.hub, drill.ada, drill.ben);
            case 1, 2, 3 -> List.of(drill.hub);
            case 4, 5, 6 -> List.of(drill.ada);
            default -> List.of(drill.ben);
        };
        long jitter = random.nextLong(MAX_JITTER_NANOS);
        log.await(
                log.end(),
                "the loop to go on",
                lines -> lines.stream().filter(CustodyUnderKillsTest::isAStep).count() >= count);
        LockSupport.parkNanos(jitter);
        String lastStep =
                log.since(0).stream().filter(CustodyUnderKillsTest::isAStep).reduce("", (first, second) -> second);
        killAll(victims);

        count(victims.size() > 1 ? "killed all" : "killed " + victims.get(0).name);
        if (lastStep.contains(": sends ")) {
            count("kills with a move in flight");
        }
        for (Program victim : victims) {
            victim.start();
            if (!victim.equals(drill.hub)) {
                victim.tell(Task.LOOP.name());
            }
        }
    }

    private static boolean isAStep(String line) {
        return line.contains(": sends ")
                || line.contains(": made ")
                || line.contains(": took back ")
                || line.endsWith(": leaves");
    }

    private static void killAll(List<Program> victims) throws InterruptedException {
        for (Program victim : victims) {
            victim.kill();
        }
    }

    private void count(String what) {
        tally.merge(what, 1, Integer::sum);
    }
}
