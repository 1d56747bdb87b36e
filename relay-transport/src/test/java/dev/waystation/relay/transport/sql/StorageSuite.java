package dev.waystation.relay.transport.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockRecord.Party;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.relay.hub.Hub;
import dev.waystation.relay.hub.InMemoryStorage;
import dev.waystation.relay.hub.LedgerStorage.Account;
import dev.waystation.relay.hub.LedgerStorage.Entry;
import dev.waystation.relay.transport.HostOrder;
import dev.waystation.relay.transport.NetworkHub;
import dev.waystation.relay.transport.sql.Lease.Terms;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What must hold on every engine. */
@Timeout(120)
abstract class StorageSuite {
    static final Terms IMPATIENT = new Terms(Duration.ofMillis(50), Duration.ofSeconds(60), Duration.ofMillis(20));

    @TempDir
    Path scratch;

    abstract Database database() throws IOException;

    /** The file's path or the URL. */
    abstract String place();

    /** Runs a statement on a connection of its own. */
    abstract void execute(String statement) throws SQLException;

    SqlStorage open() throws IOException {
        return open(Schema.CURRENT);
    }

    SqlStorage open(Schema schema) throws IOException {
        return new SqlStorage(database(), schema, Terms.USUAL);
    }

    WorldSnapshot read() throws IOException {
        return SqlStorage.read(database(), Schema.CURRENT);
    }

    @Test
    void everythingOutlivesTheHub() throws IOException {
        try (SqlStorage storage = open()) {
            assertThat(storage.load()).isEqualTo(new InMemoryStorage().load());
            SampleWorld.writeTo(storage);
        }
        try (SqlStorage storage = open()) {
            SampleWorld.assertIn(storage);
        }
    }

    @Test
    void randomChangesAddUpAsTheyDoInMemory() throws IOException {
        Random random = new Random(6);
        InMemoryStorage model = new InMemoryStorage();
        try (SqlStorage storage = open()) {
            for (int revision = 1; revision <= 40; revision++) {
                Entry entry = new Entry(
                        revision,
                        random.nextLong(),
                        random.nextBoolean() ? null : Instant.ofEpochSecond(random.nextInt(), random.nextInt(999)),
                        List.of(dock(random.nextInt(8) - 2, "p", random.nextInt(9), random)),
                        List.of(random.nextInt(8) - 2L),
                        List.of(new Account("aB_é".substring(random.nextInt(4)), "h" + revision, revision, true)));
                storage.commit(entry);
                model.commit(entry);
                assertThat(storage.load()).isEqualTo(model.load());
            }
        }
    }

    @Test
    void anyTextAndTheLargestCraftComeBackTheSame() throws IOException {
        String text = "'); DROP TABLE relay_docks; -- \0 \\u0000 ? \" 🚀";
        Entry entry = new Entry(
                1,
                -1,
                Instant.parse("9999-12-31T23:59:59.999999999Z"),
                List.of(dock(-1, text, Cargo.MAX_BYTES, new Random(1))),
                List.of(),
                List.of(new Account(text, text, -1, false)));
        try (SqlStorage storage = open()) {
            storage.commit(entry);
            storage.putSettings(Map.of(text, text, "kept", "1"));
            storage.putSettings(Map.of(text, text + 2));

            assertThat(storage.load()).isEqualTo(entry);
            assertThat(storage.settings()).isEqualTo(Map.of(text, text + 2, "kept", "1"));
        }
    }

    @Test
    void aWriteThatFailsHalfWayMovesNothingAndTheNextSucceeds() throws Exception {
        try (SqlStorage storage = open()) {
            SampleWorld.writeTo(storage);
            execute("ALTER TABLE relay_accounts RENAME TO elsewhere");
            assertThatThrownBy(() -> storage.commit(SampleWorld.change()))
                    .isInstanceOf(IOException.class)
                    .hasMessageContainingAll("Could not write to the world in", "relay_accounts");
            execute("ALTER TABLE elsewhere RENAME TO relay_accounts");

            SampleWorld.assertIn(storage);
            storage.commit(SampleWorld.change());
            assertThat(storage.load().revision()).isEqualTo(42);
        }
    }

    @Test
    void aSecondHubIsRefusedAndTheFirstCarriesOn() throws IOException {
        try (SqlStorage first = open()) {
            assertThatThrownBy(() -> new SqlStorage(database(), Schema.CURRENT, IMPATIENT))
                    .isInstanceOf(WorldInUseException.class)
                    .hasMessageStartingWith("Another hub is running the world in ");
            SampleWorld.writeTo(first);
        }
    }

    @Test
    void aHubWhoseLeaseWasTakenWritesNothing() throws Exception {
        try (SqlStorage storage = open()) {
            SampleWorld.writeTo(storage);
            Hub hub = Hub.open(storage);
            assertThat(storage.isSuperseded()).isFalse();
            execute("UPDATE relay_world SET lease = 1");

            assertThatThrownBy(() -> hub.ledger().seedFull(SampleWorld.change().docks()))
                    .isInstanceOf(WorldInUseException.class);
            assertThatThrownBy(() -> storage.putSettings(Map.of("a", "b"))).isInstanceOf(WorldInUseException.class);
            assertThat(storage.isSuperseded()).isTrue();
            assertThat(hub.ledger().fullRecords()).isEqualTo(SampleWorld.LEDGER.docks());
            assertThat(read().ledger()).isEqualTo(SampleWorld.LEDGER);
        }
    }

    @Test
    void aKilledHubLosesNothingConfirmedAndIsSucceededAtOnce() throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + scratch,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Holder.class.getName())
                .redirectError(Redirect.DISCARD);
        builder.environment().put("WORLD", place());
        Process holder = builder.start();
        long confirmed = 0;
        try (BufferedReader output = holder.inputReader(UTF_8)) {
            for (String line; (line = output.readLine()) != null; ) {
                confirmed = Long.parseLong(line);
                if (confirmed == 5) {
                    assertThat(read().hubRunning()).isTrue();
                    assertThatThrownBy(() -> new SqlStorage(database(), Schema.CURRENT, IMPATIENT))
                            .isInstanceOf(WorldInUseException.class);
                    holder.toHandle().destroyForcibly();
                }
            }
        } finally {
            holder.destroyForcibly();
        }

        try (SqlStorage successor = open()) {
            Entry found = successor.load();
            assertThat(confirmed).isGreaterThanOrEqualTo(5);
            assertThat(found.revision()).isBetween(confirmed, confirmed + 1);
            assertThat(found.accounts().get(0).lastMove()).isEqualTo(found.revision());
        }
        assertThat(scratch).as("what the killed process left").isEmptyDirectory();
    }

    @Test
    void aWorldCanBeReadBesideItsHubAndAfterIt() throws IOException {
        assertThatThrownBy(this::read).isInstanceOf(IOException.class).hasMessageContaining("no ");
        try (SqlStorage storage = open()) {
            SampleWorld.writeTo(storage);
            assertThat(read())
                    .isEqualTo(
                            new WorldSnapshot(SampleWorld.LEDGER, SampleWorld.SIGHTINGS, SampleWorld.SETTINGS, true));
        }
        await().pollDelay(Duration.ZERO).until(() -> read().equals(SampleWorld.SNAPSHOT));
    }

    @Test
    void theSampleBackupFillsAnEmptyWorldAndNoOther() throws IOException {
        WorldSnapshot backup = Backup.read(SampleWorld.BACKUP);
        try (SqlStorage storage = open()) {
            storage.restore(backup);
            SampleWorld.assertIn(storage);

            storage.commit(SampleWorld.change());
            assertThatThrownBy(() -> storage.restore(backup)).hasMessageStartingWith("Restoring would overwrite ");
            assertThat(storage.load().revision()).isEqualTo(42);
        }
    }

    @Test
    void aWorldThatHoldsOnlyTheHubsKeyIsNotEmpty() throws IOException {
        try (SqlStorage storage = open()) {
            storage.putSettings(Map.of("key", "mine"));
            assertThatThrownBy(() -> storage.restore(SampleWorld.SNAPSHOT)).hasMessageContaining("would overwrite");
        }
    }

    @Test
    void anUpgradeKeepsTheWorldAndShutsOlderVersionsOut() throws Exception {
        try (SqlStorage storage = open()) {
            SampleWorld.writeTo(storage);
        }
        Schema next = withStep("ALTER TABLE relay_docks ADD COLUMN note TEXT");
        assertThatThrownBy(() -> SqlStorage.read(database(), next)).hasMessageContaining("Start a hub on it once");

        for (int start = 0; start < 2; start++) {
            try (SqlStorage storage = open(next)) {
                SampleWorld.assertIn(storage);
            }
        }
        execute("UPDATE relay_docks SET note = 'the column is there'");
        String refusal =
                "has version %d, and this Waystation knows up to %d".formatted(next.version(), next.version() - 1);
        assertThatThrownBy(this::open).hasMessageContaining(refusal);
        assertThatThrownBy(this::read).hasMessageContaining(refusal);
    }

    @Test
    void anUpgradeThatFailsLeavesTheOldVersion() throws IOException {
        try (SqlStorage storage = open()) {
            SampleWorld.writeTo(storage);
        }
        assertThatThrownBy(() -> open(withStep("DROP TABLE relay_docks", "DROP TABLE missing")))
                .hasMessageContaining("missing");
        try (SqlStorage storage = open()) {
            SampleWorld.assertIn(storage);
        }
    }

    @Test
    void aDamagedRowIsNamed() throws Exception {
        try (SqlStorage storage = open()) {
            SampleWorld.writeTo(storage);
            execute("UPDATE relay_docks SET json = '{}' WHERE id = 8");
            assertThatThrownBy(storage::load)
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("Row 8 of relay_docks");
        }
    }

    @Test
    void whatVersion2AddedOutlivesTheHub() throws IOException {
        try (SqlStorage storage = open()) {
            storage.restore(Backup.read(SampleWorld.BACKUP_2));
        }

        assertThat(read().ledger()).isEqualTo(SampleWorld.SNAPSHOT_2.ledger());
        assertThat(read().reports()).isEqualTo(SampleWorld.SNAPSHOT_2.reports());
    }

    @Test
    void anOrderWaitsBesideAHubUntilThatCarriesItOut() throws Exception {
        String key = "a".repeat(64);
        try (SqlStorage storage = open()) {
            assertThat(SqlStorage.send(database(), HostOrder.ban(key), Duration.ZERO))
                    .isFalse();
            storage.enqueue(HostOrder.announce("Hello"));
            assertThat(storage.orders().values()).containsExactly(HostOrder.ban(key), HostOrder.announce("Hello"));

            NetworkHub.executeWaitingOrders(storage);

            assertThat(read().policy().banned()).containsExactly(key);
            assertThat(storage.orders().values()).containsExactly(HostOrder.announce("Hello"));
        }
    }

    static Schema withStep(String... statements) {
        List<List<String>> steps = new ArrayList<>(Schema.CURRENT.steps());
        steps.add(List.of(statements));
        return new Schema(steps);
    }

    private static DockSnapshot dock(long id, String player, int craftBytes, Random random) {
        byte[] craft = new byte[craftBytes];
        random.nextBytes(craft);
        Party party = new Party(player, player, random.nextLong());
        return new DockSnapshot(
                new DockRecord(id, party, party, random.nextLong(), new DockPhase(random.nextInt(9)), 1),
                Set.of(),
                null,
                new Cargo(GameBytes.of(craft), Instant.EPOCH, player),
                null);
    }
}
