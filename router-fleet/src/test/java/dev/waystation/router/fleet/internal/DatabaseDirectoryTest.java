package dev.waystation.router.fleet.internal;

import static dev.waystation.router.core.internal.port.Directory.Manner.OLDEST_FIRST;
import static dev.waystation.router.fleet.internal.TestRouter.PATIENT;
import static dev.waystation.router.fleet.internal.TestRouter.claiming;
import static dev.waystation.router.fleet.internal.TestRouter.entry;
import static dev.waystation.router.fleet.internal.TestRouter.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.router.core.internal.port.Directory.Entry;
import dev.waystation.router.core.internal.port.Directory.FleetRouter;
import dev.waystation.router.core.internal.port.Directory.Manner;
import dev.waystation.router.core.internal.port.Directory.Page;
import dev.waystation.router.core.internal.port.Directory.Query;
import dev.waystation.testing.TestSchema;
import dev.waystation.testing.Wiretap;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class DatabaseDirectoryTest {
    private final TestSchema schema = new TestSchema();
    private final Wiretap proxy = new Wiretap(schema.url());
    private final Database database = new Database(schema.url(), 1);
    private final List<TestRouter> routers = new ArrayList<>();

    DatabaseDirectoryTest() throws SQLException, IOException {}

    @AfterEach
    void closeAll() throws Exception {
        proxy.recover();
        routers.forEach(TestRouter::close);
        proxy.close();
        database.close();
        schema.close();
    }

    @Test
    void eachRouterSeesTheOthersSessionsAsTheyChange() {
        TestRouter a = join("a");
        TestRouter b = join("b");
        a.directory.report(7, true);
        a.directory.put(entry(1, "listed", "map=dune"));
        b.directory.put(entry(1, "listed"));
        b.awaitFinding("listed", 1, 1);
        assertThat(b.search(new Query(Set.of("map=dune"), OLDEST_FIRST, 0, 5))
                        .orElseThrow()
                        .hits())
                .extracting(hit -> hit.router())
                .containsExactly(new FleetRouter(List.of("a", "ws://a"), 7, false));

        a.directory.put(entry(1, "listed", "map=ice"));
        b.awaitFinding("map=ice", 1);
        assertThat(b.find("map=dune")).isEmpty();

        a.directory.remove(1);
        b.awaitFinding("listed", 1);
        assertThat(count("fleet_terms")).isOne();
    }

    @Test
    void pagesHoldEveryMatchOnceAndInOrderEvenWhereMatchesAreScarce() {
        TestRouter a = join("a");
        Random random = new Random(7);
        List<Entry> entries = new ArrayList<>();
        for (int id = 0; id < 2 * DirectorySearch.BUDGET + 500; id++) {
            String digit = "digit " + random.nextInt(10);
            entries.add(
                    id % 2100 == 2099
                            ? entry(id, "odd", "even", digit)
                            : entry(id, id % 2 == 0 ? "even" : "odd", digit));
        }
        entries.add(entry(entries.size(), "last"));
        entries.forEach(a.directory::put);
        a.awaitFinding("last", entries.size() - 1);

        for (String[] terms : new String[][] {{"odd"}, {"even", "digit 3"}, {"odd", "even"}, {"odd", "none"}}) {
            List<Integer> expected = entries.stream()
                    .filter(entry -> entry.terms().containsAll(List.of(terms)))
                    .map(Entry::session)
                    .toList();
            assertThat(a.find(OLDEST_FIRST, 100, terms)).isEqualTo(expected);
            assertThat(a.find(Manner.NEWEST_FIRST, 37, terms))
                    .isEqualTo(
                            expected.stream().sorted(Comparator.reverseOrder()).toList());
        }
        Page scarce =
                a.search(new Query(Set.of("odd", "even"), OLDEST_FIRST, 0, 100)).orElseThrow();
        assertThat(scarce.hits()).as("a page within its budget").hasSize(1);
        assertThat(scarce.next()).isPositive();
    }

    @Test
    void aRouterThatLeavesTakesItsSessionsAlongAtOnce() {
        TestRouter a = join("a", entry(1, "listed"));
        TestRouter b = join("b");
        b.awaitFinding("listed", 1);
        soon().until(b::routersWithRoom, List.of("a", "b")::equals);

        a.close();
        assertThat(b.find("listed")).isEmpty();
        soon().until(b::routersWithRoom, List.of("b")::equals);
        soon().until(() -> count("fleet_terms") + count("fleet_sessions") == 0 && count("fleet_routers") == 1);
    }

    @Test
    void aRouterThatHasLeftHoldsNoConnections() {
        String connections = "pg_stat_activity WHERE application_name = 'leaver'";
        routers.add(new TestRouter(schema.url() + "&ApplicationName=leaver", "a", PATIENT));
        soon().until(() -> count(connections) == 4);

        routers.get(0).directory.leave();
        soon().until(() -> count(connections) == 0);
    }

    @Test
    void sessionsThatAreHandedOverStayUntilTheSuccessorSaysOtherwise() {
        TestRouter old = join("a", entry(1, "listed"), entry(2, "listed"));
        TestRouter b = join("b");
        b.awaitFinding("listed", 1, 2);

        old.directory.leaveForRestart();
        old.directory.remove(1);
        old.close();
        soon().until(b::routersWithRoom, List.of("b")::equals);
        assertThat(b.find("listed")).containsExactly(1, 2);

        join("a", entry(1, "listed"));
        b.awaitFinding("listed", 1);
        soon().until(b::routersWithRoom, List.of("a", "b")::equals);
    }

    @Test
    void aPredecessorCanNeitherWriteNorResignForItsSuccessor() {
        TestRouter old = join("a", entry(1, "listed"));
        old.awaitFinding("listed", 1);
        TestRouter successor = join("a", entry(2, "listed"));
        successor.awaitFinding("listed", 2);

        old.directory.put(entry(3, "listed"));
        soon().until(() ->
                old.search(new Query(Set.of("listed"), OLDEST_FIRST, 0, 1)).isEmpty());
        old.close();
        assertThat(successor.find("listed")).containsExactly(2);
    }

    @Test
    void aSilentRoutersSessionsGoWithItsLeaseAndReturnWithIt() {
        Duration brief = Duration.ofMillis(300);
        TestRouter a = joinThroughProxy(
                "a", new Timing(PATIENT.interval(), PATIENT.stale(), brief, brief), entry(1, "listed"));
        TestRouter b = join("b");
        b.awaitFinding("listed", 1);

        proxy.hang();
        assertThat(a.search(new Query(Set.of("listed"), OLDEST_FIRST, 0, 1))).isEmpty();
        a.directory.put(entry(2, "listed"));
        b.awaitFinding("listed");

        proxy.recover();
        b.awaitFinding("listed", 1, 2);
    }

    @Test
    void whatTheDatabaseLosesIsWrittenAgain() throws SQLException {
        TestRouter a = join("a", entry(1, "listed"));
        a.awaitFinding("listed", 1);

        schema.execute("UPDATE fleet_routers SET revision = revision - 1; DELETE FROM fleet_sessions");
        a.awaitFinding("listed", 1);

        schema.execute("DROP TABLE fleet_versions, fleet_routers, fleet_sessions, fleet_terms");
        a.awaitFinding("listed", 1);
    }

    @Test
    void theLatestClaimWinsWhicheverIsStoredFirst() {
        TestRouter b = join("b");
        proxy.hang();
        TestRouter cutOff = joinThroughProxy("a", PATIENT);
        cutOff.directory.put(claiming(1, "code"));
        long claimed = System.nanoTime();
        soon().until(() -> System.nanoTime() - claimed > 300_000_000L);
        b.directory.put(claiming(2, "code"));
        b.awaitFinding("code", 2);
        proxy.recover();
        TestRouter restored = join("c", claiming(3, "code"));

        soon().until(() -> cutOff.superseded.contains(1) && restored.superseded.contains(3));
        assertThat(b.superseded).isEmpty();

        restored.directory.put(claiming(4, "code"));
        soon().until(() -> b.superseded.contains(2));
    }

    @Test
    void aNewerSchemaIsRefusedByARouterThatRunsToo() throws SQLException {
        TestRouter a = join("a", entry(1, "listed"));
        soon().until(a::routersWithRoom, List.of("a")::equals);

        schema.execute("INSERT INTO fleet_versions VALUES (99)");
        soon().until(() -> a.routersWithRoom().isEmpty());
        a.directory.put(entry(2, "listed"));
        assertThat(a.search(new Query(Set.of("listed"), OLDEST_FIRST, 0, 1))).isEmpty();
        assertThatThrownBy(() -> database.transaction(sql -> {
                    Schema.DIRECTORY.migrate(sql);
                    return sql;
                }))
                .hasMessage("its tables have version 99, and this router knows only up to 1; upgrade it");
        assertThat(count("fleet_sessions")).isOne();

        schema.execute("DELETE FROM fleet_versions WHERE version = 99");
        a.awaitFinding("listed", 1, 2);
    }

    @Test
    void aDirectoryServesOneStart() {
        assertThatThrownBy(() -> join("a").directory.enter(List.of(), session -> {}))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("open another");
    }

    private TestRouter join(String address, Entry... kept) {
        routers.add(new TestRouter(schema.url(), address, PATIENT, kept));
        return routers.get(routers.size() - 1);
    }

    private TestRouter joinThroughProxy(String address, Timing timing, Entry... kept) {
        routers.add(new TestRouter(proxy.url(), address, timing, kept));
        return routers.get(routers.size() - 1);
    }

    private int count(String table) {
        try {
            return database.transaction(sql -> sql.query("SELECT count(*) FROM " + table, row -> row.getInt(1)))
                    .get(0);
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }
}
