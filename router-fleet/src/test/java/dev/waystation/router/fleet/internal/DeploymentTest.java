package dev.waystation.router.fleet.internal;

import static dev.waystation.router.fleet.internal.TestRouter.PATIENT;
import static dev.waystation.router.fleet.internal.TestRouter.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.testing.TestSchema;
import dev.waystation.testing.TestServer;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The directory on databases as operators have them: with standbys, poolers and narrow roles. */
@Timeout(120)
class DeploymentTest {
    @AutoClose
    private final TestSchema schema = new TestSchema();

    DeploymentTest() throws SQLException {}

    @Test
    void aRoleWithoutCreateUsesTablesThatExist() throws SQLException {
        try (Database owner = new Database(schema.url(), 1)) {
            migrate(owner);
        }
        try (TestRouter router = new TestRouter(schema.urlOfPlainRole(), "a", PATIENT, entry(1, "listed"))) {
            router.awaitFinding("listed", 1);
        }
    }

    @Test
    void aRoleThatCannotMakeTheTablesIsToldTheGrant() throws SQLException {
        try (Database database = new Database(schema.urlOfPlainRole(), 1)) {
            assertThatThrownBy(() -> migrate(database))
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            e -> assertThat(Database.explain(e)).contains("GRANT CREATE"));
        }
    }

    /** Behind a transaction pooler, what stays on a session reaches other programs. */
    @Test
    void aTransactionLeavesNothingOnItsSession() throws SQLException {
        String leftovers = """
                SELECT name FROM pg_settings WHERE source = 'session' AND name <> 'application_name'
                UNION ALL SELECT statement FROM pg_prepared_statements""";
        try (Database database = new Database(schema.url(), 1)) {
            for (int i = 0; i < 10; i++) {
                migrate(database);
            }
            List<String> left = database.transaction(sql -> {
                assertThat(sql.query(leftovers, row -> row.getString(1))).contains("synchronous_commit");
                sql.connection().commit();
                return sql.query(leftovers, row -> row.getString(1));
            });

            assertThat(left).isEmpty();
        }
    }

    @Test
    void aSessionThatTurnsReadOnlyIsReplaced() throws SQLException {
        try (Database database = new Database(schema.url(), 1)) {
            database.transaction(sql -> sql.execute("SET default_transaction_read_only = on"));
            assertThatThrownBy(() -> migrate(database)).hasMessageContaining("read-only");

            assertThat(migrate(database)).containsExactly(Schema.DIRECTORY.version());
        }
    }

    @Test
    @Tag("ci")
    void aRouterFollowsASwitchover() throws Exception {
        try (TestServer first = new TestServer();
                TestServer second = new TestServer();
                TestRouter router = new TestRouter(first.urlWith(second), "a", PATIENT, entry(1, "listed"))) {
            router.awaitFinding("listed", 1);

            first.switchOverTo(second);
            router.directory.put(entry(2, "listed"));

            router.awaitFinding("listed", 1, 2);
        }
    }

    private static List<Integer> migrate(Database database) throws SQLException {
        return database.transaction(sql -> {
            Schema.DIRECTORY.migrate(sql);
            return sql.query("SELECT max(version) FROM fleet_versions", row -> row.getInt(1));
        });
    }
}
