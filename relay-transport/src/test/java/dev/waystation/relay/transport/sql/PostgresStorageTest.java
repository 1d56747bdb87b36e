package dev.waystation.relay.transport.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.waystation.relay.transport.sql.Lease.Terms;
import dev.waystation.testing.TestSchema;
import dev.waystation.testing.Wiretap;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.SQLException;
import java.time.Duration;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AutoClose;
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

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s&password=hunter2",
                "%s&password=hunter2%%",
                "%s&password=hunter2&currentSchema=missing&sslmode=wrong",
                "jdbc:postgresql://ada:hunter2@127.0.0.1/world",
                "jdbc:postgresql://127.0.0.1/world;password=hunter2",
                "postgres://ada:hunter2@127.0.0.1/world"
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
