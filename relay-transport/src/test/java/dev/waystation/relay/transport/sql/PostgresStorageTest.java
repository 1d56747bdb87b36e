package dev.waystation.relay.transport.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.waystation.relay.transport.sql.Lease.Terms;
import dev.waystation.testing.TestSchema;
import dev.waystation.testing.TestServer;
import dev.waystation.testing.Wiretap;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresStorageTest extends StorageSuite {
    @AutoClose
    private final TestSchema schema = new TestSchema();

    PostgresStorageTest() throws SQLException {}

    @Override
    Database database() throws IOException {
        return new PostgresDatabase(schema.url(), Terms.USUAL.length());
    }

    @Override
    String place() {
        return schema.url();
    }

    @Override
    void execute(String statement) throws SQLException {
        schema.execute(statement);
    }

    @Test
    void everyCommitIsSyncedWhateverTheSessionsDefault() throws Exception {
        Database lax = new PostgresDatabase(place() + "&options=-c%20synchronous_commit=off", Terms.USUAL.length());
        try (Sql reader = lax.connectToRead();
                Database.Hold hold = lax.hold(Duration.ZERO)) {
            assertThat(reader.query("SHOW synchronous_commit", row -> row.getString(1)))
                    .containsExactly("off");
            assertThat(hold.sql().query("SHOW synchronous_commit", row -> row.getString(1)))
                    .containsExactly("on");
        }
    }

    @Test
    void eachSchemaIsAWorldOfItsOwn() throws Exception {
        try (TestSchema other = new TestSchema();
                SqlStorage first = open();
                SqlStorage second = SqlStorage.open(other.url())) {
            SampleWorld.writeTo(first);
            assertThat(second.load().revision()).isZero();
        }
    }

    @Test
    void aHubThatLosesItsConnectionTakesTheWorldAgain() throws Exception {
        try (Wiretap line = new Wiretap(place());
                SqlStorage storage = through(line, IMPATIENT.length())) {
            SampleWorld.writeTo(storage);
            line.cut();

            soon().ignoreExceptions().until(() -> storage.load().equals(SampleWorld.LEDGER));
            storage.commit(SampleWorld.change());
            assertThat(read().hubRunning()).isTrue();
            assertThat(storage.isSuperseded()).isFalse();
        }
    }

    @Test
    void aHubThatIsCutOffLosesTheWorldWhenItsLeaseEndsAndLearnsSo() throws Exception {
        try (Wiretap line = new Wiretap(place());
                SqlStorage silent = through(line, Duration.ofSeconds(1))) {
            line.hang();
            soon().until(() -> !read().hubRunning());
            try (SqlStorage successor = open()) {
                SampleWorld.writeTo(successor);
                line.recover();

                soon().until(silent::isSuperseded);
                assertThatThrownBy(() -> silent.commit(SampleWorld.change())).isInstanceOf(WorldInUseException.class);
                SampleWorld.assertIn(successor);
            }
        }
    }

    @Test
    void aRoleWithoutCreateUsesAWorldThatExistsAndIsToldWhyItCannotMakeOne() throws Exception {
        open().close();
        try (SqlStorage storage = SqlStorage.open(schema.urlOfPlainRole());
                TestSchema empty = new TestSchema()) {
            SampleWorld.writeTo(storage);

            SampleWorld.assertIn(storage);
            assertThatThrownBy(() -> SqlStorage.open(empty.urlOfPlainRole())).hasMessageContaining("GRANT CREATE");
        }
    }

    @Test
    @Tag("ci")
    void aHubFollowsASwitchoverAndAStandbyCanStillBeRead() throws Exception {
        try (TestServer first = new TestServer();
                TestServer second = new TestServer();
                SqlStorage storage = new SqlStorage(
                        new PostgresDatabase(first.urlWith(second), Terms.USUAL.length()), Schema.CURRENT, IMPATIENT)) {
            SampleWorld.writeTo(storage);

            first.switchOverTo(second);

            soon().ignoreExceptions().until(() -> storage.load().equals(SampleWorld.LEDGER));
            storage.commit(SampleWorld.change());
            assertThat(SqlStorage.read(first.url()).ledger()).isEqualTo(SampleWorld.LEDGER);
        }
    }

    @Test
    void aHubLetsGoOfASessionThatTurnsReadOnly() throws Exception {
        Database database = database();
        try (Lease lease = Lease.take(database, Schema.CURRENT, IMPATIENT)) {
            lease.read(sql -> sql.execute("SET default_transaction_read_only = on"));

            soon().ignoreExceptions().untilAsserted(() -> lease.write(world -> world.putSettings(Map.of("a", "b"))));
            assertThat(read().settings()).containsEntry("a", "b");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s&password=hunter2",
                "%s&password=hunter2%%",
                "%s&password=hunter2&currentSchema=missing&sslmode=wrong",
                "jdbc:postgresql://ada:hunter2@127.0.0.1/world",
                "jdbc:postgresql://127.0.0.1/world;password=hunter2",
                "postgres://ada:hunter2/@127.0.0.1/world"
            })
    void noErrorShowsThePassword(String url) {
        assertThatThrownBy(() -> SqlStorage.open(url.formatted(place())))
                .isInstanceOf(IOException.class)
                .satisfies(failure -> {
                    StringWriter trace = new StringWriter();
                    failure.printStackTrace(new PrintWriter(trace));
                    assertThat(trace.toString()).doesNotContain("hunter2");
                });
    }

    private static SqlStorage through(Wiretap line, Duration lease) throws IOException {
        return new SqlStorage(new PostgresDatabase(line.url(), lease), Schema.CURRENT, IMPATIENT);
    }

    private static ConditionFactory soon() {
        return await().pollInterval(Duration.ofMillis(20)).atMost(Duration.ofSeconds(60));
    }
}
