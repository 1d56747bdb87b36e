package dev.waystation.router.fleet.internal;

import static dev.waystation.router.core.internal.port.Succession.Verdict.CODE_TAKEN;
import static dev.waystation.router.core.internal.port.Succession.Verdict.GRANTED;
import static dev.waystation.router.core.internal.port.Succession.Verdict.NOT_NOW;
import static dev.waystation.router.core.internal.port.Succession.Verdict.OVERTAKEN;
import static dev.waystation.router.fleet.internal.TestRouter.PATIENT;
import static dev.waystation.router.fleet.internal.TestRouter.entry;
import static dev.waystation.router.fleet.internal.TestRouter.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.core.internal.port.Directory.Entry;
import dev.waystation.router.core.internal.port.Directory.Fence;
import dev.waystation.router.core.internal.port.Succession.Verdict;
import dev.waystation.testing.TestSchema;
import dev.waystation.testing.Wiretap;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class FencesTest {
    private static final Timing IMPATIENT =
            new Timing(PATIENT.interval(), PATIENT.stale(), PATIENT.lease(), Duration.ofMillis(200));

    private final TestSchema schema = new TestSchema();
    private final Database database = new Database(schema.url(), 1);
    private final List<TestRouter> routers = new ArrayList<>();

    FencesTest() throws SQLException {}

    @AfterEach
    void closeAll() throws SQLException {
        routers.forEach(TestRouter::close);
        database.close();
        schema.close();
    }

    @Test
    void eachEpochGoesToOneRouterAndNoneAfterALaterOne() {
        TestRouter a = join("a");
        TestRouter b = join("b");
        for (int epoch = 1; epoch <= 20; epoch++) {
            CompletableFuture<Verdict> one = fence(a, epoch);
            CompletableFuture<Verdict> other = fence(b, epoch);
            assertThat(List.of(one.join(), other.join())).containsExactlyInAnyOrder(GRANTED, OVERTAKEN);
        }

        assertThat(fence(a, 30).join()).isEqualTo(GRANTED);
        assertThat(fence(a, 30).join()).as("asked again").isEqualTo(GRANTED);
        assertThat(fence(a, 29).join()).isEqualTo(OVERTAKEN);
        assertThat(fence(join("a"), 30).join()).as("by its next run").isEqualTo(OVERTAKEN);
    }

    @Test
    void aGrantTakesTheSessionFromItsOldRouterAndLeavesTheOthers() {
        TestRouter old = join("a", den(1, 0, "listed"), entry(2, "listed"));
        TestRouter b = join("b");
        b.awaitFinding("listed", 1, 2);

        assertThat(fence(b, 1).join()).isEqualTo(GRANTED);
        assertThat(b.find("listed")).containsExactly(2);
        b.directory.put(den(3, 1, "listed"));

        soon().until(() -> old.overtaken.contains(1));
        b.awaitFinding("code", 3);
        assertThat(old.overtaken).containsExactly(1);
        assertThat(b.overtaken).isEmpty();
    }

    @Test
    void aSessionStaysWithARouterThatHoldsItUntilThatLetsGoOrFallsSilent() throws Exception {
        try (Wiretap line = new Wiretap(schema.url())) {
            TestRouter holder = join(line.url(), "a", PATIENT, den(1, 0, "held"));
            TestRouter b = join("b");
            b.awaitFinding("held", 1);
            assertThat(fence(join(schema.url(), "c", IMPATIENT), 1).join()).isEqualTo(NOT_NOW);
            assertThat(b.find("held")).containsExactly(1);

            CompletableFuture<Verdict> asked = fence(b, 1);
            holder.directory.put(den(1, 0));
            assertThat(asked.join()).isEqualTo(GRANTED);

            holder.directory.put(den(1, 1, "held"));
            b.awaitFinding("held", 1);
            line.hang();
            Timing brisk = new Timing(PATIENT.interval(), Duration.ofSeconds(1), PATIENT.lease(), PATIENT.answer());
            assertThat(fence(join(schema.url(), "d", brisk), 2).join()).isEqualTo(GRANTED);
            line.recover();
            soon().until(() -> holder.overtaken.contains(1));
        }
    }

    @Test
    void aCodeThatAnotherSessionHasIsNotGranted() {
        join("a", entry(1, "code"));
        TestRouter b = join("b");
        b.awaitFinding("code", 1);

        assertThat(fence(b, 1).join()).isEqualTo(CODE_TAKEN);
        assertThat(b.find("code")).containsExactly(1);
    }

    @Test
    void aSessionFromAFileThatHasMovedMeanwhileIsNeverListed() {
        TestRouter b = join("b");
        assertThat(fence(b, 5).join()).isEqualTo(GRANTED);

        TestRouter restored = join("a", den(1, 4, "listed"), entry(2, "listed"));

        b.awaitFinding("listed", 2);
        assertThat(restored.overtaken).containsExactly(1);
    }

    @Test
    void withoutTheDatabaseNothingMoves() throws Exception {
        try (Wiretap line = new Wiretap(schema.url())) {
            TestRouter a = join(line.url(), "a", IMPATIENT);
            soon().until(() -> !a.successors.isEmpty());

            line.hang();
            assertThat(fence(a, 1).join()).isEqualTo(NOT_NOW);
            line.recover();

            soon().until(() -> fence(a, 1).join() == GRANTED);
        }
    }

    @Test
    void aFenceIsKeptForADay() throws SQLException {
        TestRouter a = join("a");
        assertThat(fence(a, 5).join()).isEqualTo(GRANTED);
        schema.execute("""
                UPDATE fleet_fences SET fenced_at = now() - interval '23 hours';
                INSERT INTO fleet_fences VALUES (1, 1, 1, now() - interval '25 hours')""");

        soon().until(() -> numbers("SELECT epoch FROM fleet_fences"), List.of(5)::equals);
    }

    /** A router of 0.1.0 leaves a directory whose version is not 1. */
    @Test
    void theTablesOfTheFirstReleaseGainFencesAndKeepTheirVersionAndRows() throws Exception {
        loadFirstRelease();

        TestRouter a = join("a");

        assertThat(fence(a, 1).join()).isEqualTo(GRANTED);
        assertThat(a.find("listed")).containsExactly(7);
        assertThat(numbers("SELECT version FROM fleet_versions")).containsExactly(1);
    }

    @Test
    void aRoleThatCannotAddTheFencesStaysInTheFleetButMovesNothing() throws Exception {
        loadFirstRelease();

        TestRouter a = join(schema.urlOfPlainRole(), "a", IMPATIENT, entry(1, "listed"));

        soon().until(() -> numbers("SELECT id FROM fleet_sessions").contains(1));
        soon().until(() -> a.routersWithRoom().contains("a"));
        assertThat(fence(a, 1).join()).isEqualTo(NOT_NOW);
        assertThat(a.successors).isEmpty();
    }

    @Test
    void fencesOfALaterVersionAreLeftAlone() throws SQLException {
        TestRouter a = join(schema.url(), "a", IMPATIENT);
        soon().until(() -> !a.successors.isEmpty());

        schema.execute("INSERT INTO fleet_fence_versions VALUES (2)");

        soon().until(() -> a.successors.isEmpty());
        assertThat(fence(a, 1).join()).isEqualTo(NOT_NOW);
        assertThat(numbers("SELECT epoch FROM fleet_fences")).isEmpty();
    }

    private static Entry den(int id, long epoch, String... terms) {
        List<String> all = new ArrayList<>(List.of(terms));
        all.addAll(List.of("den", "code"));
        Entry plain = entry(id, all.toArray(String[]::new));
        return new Entry(id, plain.terms(), null, plain.listing(), new Fence("den", epoch));
    }

    private static CompletableFuture<Verdict> fence(TestRouter router, long epoch) {
        CompletableFuture<Verdict> verdict = new CompletableFuture<>();
        router.directory.fence(new Fence("den", epoch), "held", "code", verdict::complete);
        return verdict;
    }

    private void loadFirstRelease() throws IOException, SQLException {
        try (InputStream sample = FencesTest.class.getResourceAsStream("/formats/directory-1.sql")) {
            schema.execute(new String(sample.readAllBytes(), UTF_8));
        }
    }

    private TestRouter join(String address, Entry... kept) {
        return join(schema.url(), address, PATIENT, kept);
    }

    private TestRouter join(String url, String address, Timing timing, Entry... kept) {
        routers.add(new TestRouter(url, address, timing, kept));
        return routers.get(routers.size() - 1);
    }

    private List<Integer> numbers(String query) throws SQLException {
        return database.transaction(sql -> sql.query(query, row -> row.getInt(1)));
    }
}
