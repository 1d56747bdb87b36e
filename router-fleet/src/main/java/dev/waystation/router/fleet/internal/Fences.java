package dev.waystation.router.fleet.internal;

import dev.waystation.router.core.internal.port.Directory.Entry;
import dev.waystation.router.core.internal.port.Directory.Fence;
import dev.waystation.router.core.internal.port.Succession.Verdict;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;

/** One router's use of the table that says which epoch of a session is the latest. Safe on any thread. */
final class Fences {
    private static final int EXPIRED_AT_ONCE = 1000;

    /** The entries that other routers, whose leases run, have under a term. */
    private static final String OTHERS_WITH_TERM = """
            FROM fleet_terms t JOIN fleet_sessions s USING (position) JOIN fleet_routers r ON r.id = s.router
            WHERE r.address <> ? AND r.expires_at > now() AND t.term = ?
            """;

    private final String address;
    private final Timing timing;

    /** Tells this run of the router from any other, so that it can ask again for an epoch whose answer was lost. */
    private final long token = new SecureRandom().nextLong();

    Fences(String address, Timing timing) {
        this.address = address;
        this.timing = timing;
    }

    /** Call it in a transaction of its own. */
    Verdict raise(Sql sql, Fence fence, String held, String code) throws SQLException {
        Schema.FENCES.requireKnown(sql);
        long identity = Digests.ofTerm(fence.identity());
        String renewedLately = "r.renewed_at > now() - ? * interval '1 ms'";
        if (othersHave(sql, held, renewedLately, timing.presumedDead().toMillis())) {
            return Verdict.NOT_NOW;
        }
        // Unlike an entry, a fence cannot be written again if the server loses it.
        sql.execute("SET LOCAL synchronous_commit TO on");
        int raised = sql.execute("""
                INSERT INTO fleet_fences AS f (identity, epoch, token) VALUES (?, ?, ?)
                ON CONFLICT (identity) DO UPDATE SET epoch = excluded.epoch, token = excluded.token, fenced_at = now()
                WHERE f.epoch < excluded.epoch OR (f.epoch = excluded.epoch AND f.token = excluded.token)
                """, identity, fence.epoch(), token);
        if (raised == 0) {
            return Verdict.OVERTAKEN;
        }
        // A router that vanished in the middle of a write still has its rows locked. Those go with its lease.
        sql.execute(
                "DELETE FROM fleet_sessions WHERE position = ANY (ARRAY(SELECT s.position " + OTHERS_WITH_TERM
                        + "FOR UPDATE OF s SKIP LOCKED))",
                address,
                identity);
        return othersHave(sql, code, "? <> ALL (s.terms)", identity) ? Verdict.CODE_TAKEN : Verdict.GRANTED;
    }

    /** Those of the entries, which all have a fence, whose session has had a later epoch. */
    static List<Entry> overtaken(Sql sql, List<Entry> entries) throws SQLException {
        Schema.FENCES.requireKnown(sql);
        List<Fence> fences = entries.stream()
                .map(entry -> Objects.requireNonNull(entry.fence()))
                .toList();
        return sql.query(
                """
                SELECT mine.place FROM unnest(?, ?) WITH ORDINALITY AS mine (identity, epoch, place)
                JOIN fleet_fences f ON f.identity = mine.identity AND f.epoch > mine.epoch""",
                row -> entries.get(row.getInt(1) - 1),
                fences.stream().map(Fence::identity).mapToLong(Digests::ofTerm).toArray(),
                fences.stream().mapToLong(Fence::epoch).toArray());
    }

    /** An earlier epoch can come back only from a state file, which is of no use after the longest grace, a day. */
    static void expire(Sql sql) throws SQLException {
        sql.execute("""
                DELETE FROM fleet_fences WHERE identity = ANY (ARRAY(
                    SELECT identity FROM fleet_fences WHERE fenced_at < now() - interval '1 day'
                    LIMIT ? FOR UPDATE SKIP LOCKED))""", EXPIRED_AT_ONCE);
    }

    private boolean othersHave(Sql sql, String term, String condition, long value) throws SQLException {
        String text = "SELECT 1 " + OTHERS_WITH_TERM + "AND " + condition + " LIMIT 1";
        return !sql.query(text, row -> true, address, Digests.ofTerm(term), value)
                .isEmpty();
    }
}
