package dev.waystation.router.fleet.internal;

import java.sql.SQLException;
import java.util.List;

/**
 * A set of tables with a version of its own. A router leaves tables of a later version alone, so what can be added without
 * disturbing older routers is a set of its own, and a fleet can be upgraded one router at a time.
 *
 * @param versions the table that lists the steps which have been taken
 * @param steps what leads to each version from the one before. A released step never changes
 */
record Schema(String versions, List<String> steps) {
    /** The routers hold the truth, and fill these again whenever they are lost. */
    static final Schema DIRECTORY = new Schema("fleet_versions", List.of("""
            CREATE TABLE fleet_routers (
                id         bigserial PRIMARY KEY,
                address    text NOT NULL UNIQUE,
                addresses  text[] NOT NULL,
                token      bigint NOT NULL,
                revision   bigint NOT NULL,
                players    integer NOT NULL DEFAULT 0,
                has_room   boolean NOT NULL DEFAULT false,
                renewed_at timestamptz NOT NULL DEFAULT now(),
                expires_at timestamptz NOT NULL);

            CREATE TABLE fleet_sessions (
                router     bigint NOT NULL,
                id         integer NOT NULL,
                position   bigserial NOT NULL UNIQUE,
                terms      bigint[] NOT NULL,
                listing    bytea NOT NULL,
                claim      uuid,
                claimed_at timestamptz,
                PRIMARY KEY (router, id)) WITH (fillfactor = 80);
            CREATE INDEX ON fleet_sessions (claim) WHERE claim IS NOT NULL;
            CREATE INDEX ON fleet_sessions (router) WHERE claim IS NOT NULL;

            -- A GIN index on terms would gather every match before it gave the first. This gives them in order.
            CREATE TABLE fleet_terms (term bigint, position bigint, PRIMARY KEY (term, position));

            CREATE OR REPLACE FUNCTION fleet_index_terms() RETURNS trigger LANGUAGE plpgsql AS $$
            DECLARE gone bigint;
            BEGIN
                FOR gone IN SELECT unnest(OLD.terms) EXCEPT SELECT unnest(NEW.terms) LOOP
                    DELETE FROM fleet_terms WHERE term = gone AND position = OLD.position;
                END LOOP;
                INSERT INTO fleet_terms
                    SELECT term, NEW.position FROM (SELECT unnest(NEW.terms) EXCEPT SELECT unnest(OLD.terms)) AS added (term);
                RETURN NULL;
            END $$;
            CREATE TRIGGER index_terms AFTER INSERT OR UPDATE OR DELETE ON fleet_sessions
                FOR EACH ROW EXECUTE FUNCTION fleet_index_terms();
            """));

    /** The latest epoch of each session that has moved, and the token of the router that was granted it. */
    static final Schema FENCES = new Schema("fleet_fence_versions", List.of("""
            CREATE TABLE fleet_fences (
                identity  bigint PRIMARY KEY,
                epoch     bigint NOT NULL,
                token     bigint NOT NULL,
                fenced_at timestamptz NOT NULL DEFAULT now());
            CREATE INDEX ON fleet_fences (fenced_at);
            """));

    /** Any number would do that other programs do not use. */
    private static final long MIGRATION_LOCK = 0x57_41_59_53_46_4C_54L;

    int version() {
        return steps.size();
    }

    /** Call it in a transaction. Routers that start together take turns. */
    void migrate(Sql sql) throws SQLException {
        sql.execute("SELECT pg_advisory_xact_lock(?)", MIGRATION_LOCK);
        // CREATE TABLE IF NOT EXISTS would need the right to create even where the table exists.
        String existing = "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = ?";
        if (sql.query(existing, row -> true, versions).isEmpty()) {
            sql.execute("CREATE TABLE " + versions + " (version integer PRIMARY KEY)");
        }
        for (int version = requireKnown(sql); version < version(); version++) {
            sql.execute(steps.get(version));
            sql.execute("INSERT INTO " + versions + " VALUES (?)", version + 1);
        }
    }

    /** Returns the stored version. */
    int requireKnown(Sql sql) throws SQLException {
        int stored = sql.query("SELECT max(version) FROM " + versions, row -> row.getInt(1))
                .get(0);
        if (stored > version()) {
            throw new SQLException("its tables have version %s, and this router knows only up to %s; upgrade it"
                    .formatted(stored, version()));
        }
        return stored;
    }
}
