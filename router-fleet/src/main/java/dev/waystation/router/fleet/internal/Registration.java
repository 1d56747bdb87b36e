package dev.waystation.router.fleet.internal;

import dev.waystation.router.core.internal.port.Directory.Entry;
import dev.waystation.router.core.internal.port.Directory.FleetRouter;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One router's rows. Its address is its key, so a successor inherits the rows, and its token says that they are still its
 * own. Only the database's clock is ever compared, so the routers' clocks need not agree.
 */
final class Registration {
    private static final int REAPED_AT_ONCE = 1000;

    private final List<String> addresses;
    private final Timing timing;
    private final long token = new SecureRandom().nextLong();
    private boolean hasHeldAddress;
    private long id;

    /** Counts the transactions, so that one which the database has lost, as in a failover, is missed. */
    private long revision;

    Registration(List<String> addresses, Timing timing) {
        this.addresses = addresses;
        this.timing = timing;
    }

    /** Takes the address, from any predecessor but from no successor. Returns the sessions that are stored under it. */
    List<Integer> enrol(Sql sql) throws SQLException {
        List<Long> ids = sql.query(
                """
                INSERT INTO fleet_routers AS r (address, addresses, token, revision, expires_at)
                VALUES (?, ?, ?, ?, now() + ? * interval '1 ms')
                ON CONFLICT (address) DO UPDATE SET addresses = excluded.addresses, token = excluded.token,
                    revision = excluded.revision, expires_at = excluded.expires_at
                WHERE ? OR r.token = excluded.token OR r.expires_at < now()
                RETURNING id""",
                row -> row.getLong(1),
                addresses.get(0),
                addresses.toArray(String[]::new),
                token,
                ++revision,
                timing.lease().toMillis(),
                !hasHeldAddress);
        if (ids.isEmpty()) {
            throw new SQLException("another router has taken the public address " + addresses.get(0)
                    + "; give each router one of its own");
        }
        id = ids.get(0);
        return sql.query("SELECT id FROM fleet_sessions WHERE router = ?", row -> row.getInt(1), id);
    }

    /** Call it once {@link #enrol} is committed. */
    void enrolled() {
        hasHeldAddress = true;
    }

    /** Starts every write, and locks the row for it. False if the rows or the schema are not as this router left them. */
    boolean renew(Sql sql, int players, boolean hasRoom) throws SQLException {
        String renewal = """
                UPDATE fleet_routers SET revision = revision + 1, players = ?, has_room = ?, renewed_at = now(),
                    expires_at = now() + ? * interval '1 ms'
                WHERE id = ? AND token = ? AND revision = ? AND (SELECT max(version) FROM fleet_versions) = ?""";
        long lease = timing.lease().toMillis();
        return sql.execute(renewal, players, hasRoom, lease, id, token, revision++, Schema.DIRECTORY.version()) == 1;
    }

    void write(Sql sql, DirtySessions.Batch batch) throws SQLException {
        sql.executeAll(
                "DELETE FROM fleet_sessions WHERE router = ? AND id = ?",
                batch.removed().stream()
                        .<@Nullable Object[]>map(session -> new Object[] {id, session})
                        .toList());
        sql.executeAll("""
                INSERT INTO fleet_sessions AS s (router, id, terms, listing, claim, claimed_at)
                VALUES (?, ?, ?, ?, ?::uuid, coalesce(clock_timestamp() - ?::bigint * interval '1 ms', '-infinity'))
                ON CONFLICT (router, id) DO UPDATE SET terms = excluded.terms, listing = excluded.listing,
                    claim = excluded.claim,
                    claimed_at = CASE WHEN s.claim IS DISTINCT FROM excluded.claim THEN excluded.claimed_at ELSE s.claimed_at END
                """, batch.changed().stream().map(this::values).toList());
    }

    /** Ends the lease, which hides the sessions. Whoever reaps next deletes them. */
    int resign(Sql sql) throws SQLException {
        return sql.execute(
                "UPDATE fleet_routers SET expires_at = '-infinity', has_room = false WHERE id = ? AND token = ?",
                id,
                token);
    }

    /** This router's sessions whose claim a later one has made. */
    List<Integer> superseded(Sql sql) throws SQLException {
        return sql.query("""
                SELECT mine.id FROM fleet_sessions mine
                WHERE mine.router = ? AND mine.claim IS NOT NULL AND EXISTS (
                    SELECT FROM fleet_sessions other JOIN fleet_routers r ON r.id = other.router
                    WHERE other.claim = mine.claim AND other.router <> mine.router AND r.expires_at > now()
                      AND (other.claimed_at, other.position) > (mine.claimed_at, mine.position)
                    OFFSET 0)""", row -> row.getInt(1), id);
    }

    List<FleetRouter> routersWithRoom(Sql sql) throws SQLException {
        return sql.query("""
                SELECT addresses, players FROM fleet_routers
                WHERE has_room AND expires_at > now() AND renewed_at > now() - ? * interval '1 ms' ORDER BY address""", row -> peer(row, addresses.get(0)), timing.stale().toMillis());
    }

    /** Deletes some of what one dead router left. Returns whether there was one. */
    static boolean reap(Sql sql) throws SQLException {
        // Should that router come back, the lost token makes it write everything again.
        List<Long> dead = sql.query("""
                UPDATE fleet_routers SET token = 0
                WHERE id = (SELECT id FROM fleet_routers WHERE expires_at < now() LIMIT 1 FOR UPDATE SKIP LOCKED)
                RETURNING id""", row -> row.getLong(1));
        for (long router : dead) {
            int deleted = sql.execute("""
                    DELETE FROM fleet_sessions
                    WHERE position = ANY (ARRAY(SELECT position FROM fleet_sessions WHERE router = ? LIMIT ?))
                    """, router, REAPED_AT_ONCE);
            if (deleted < REAPED_AT_ONCE) {
                sql.execute("DELETE FROM fleet_routers WHERE id = ?", router);
            }
        }
        return !dead.isEmpty();
    }

    /** Reads the columns {@code addresses} and {@code players}. */
    static FleetRouter peer(ResultSet row, String ownAddress) throws SQLException {
        List<String> addresses = List.of((String[]) row.getArray("addresses").getArray());
        return new FleetRouter(
                addresses, row.getInt("players"), addresses.get(0).equals(ownAddress));
    }

    /** A claim is dated by its age, so that one which waited out an outage does not pass for new. */
    private @Nullable Object[] values(DirtySessions.Tracked tracked) {
        Entry entry = tracked.entry();
        ByteBuffer source = entry.listing().duplicate();
        byte[] listing = new byte[source.remaining()];
        source.get(listing);
        return new @Nullable Object[] {
            id,
            entry.session(),
            Digests.ofTerms(entry.terms()),
            listing,
            entry.claim() == null ? null : Digests.ofClaim(entry.claim()),
            tracked.since().isPresent()
                    ? TimeUnit.NANOSECONDS.toMillis(
                            System.nanoTime() - tracked.since().getAsLong())
                    : null
        };
    }
}
