package dev.waystation.router.fleet.internal;

import dev.waystation.router.core.internal.port.Directory.Hit;
import dev.waystation.router.core.internal.port.Directory.Manner;
import dev.waystation.router.core.internal.port.Directory.Page;
import dev.waystation.router.core.internal.port.Directory.Query;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * One page of a search. It walks the sessions of the rarest term in order, from the cursor, and stops when the page is full or
 * its budget is spent. So its cost has a bound that does not depend on the size of the directory.
 */
final class DirectorySearch {
    /** The most sessions that are looked at for one page. */
    static final int BUDGET = 2000;

    /** How far each term is followed to tell which is the rarest. */
    private static final int SAMPLE = 100;

    /** A session that matches, or the last that the budget allows, or both. */
    private record Step(long position, Optional<Hit> hit, boolean endsBudget) {}

    private final Sql sql;
    private final Query query;
    private final String ownAddress;
    private final long[] terms;
    private final boolean newestFirst;
    private final long cursor;

    /** The positions of one term that lie ahead, given the term and the cursor. */
    private final String ahead;

    DirectorySearch(Sql sql, Query query, String ownAddress) {
        this.sql = sql;
        this.query = query;
        this.ownAddress = ownAddress;
        terms = Digests.ofTerms(query.terms());
        newestFirst = query.manner() != Manner.OLDEST_FIRST;
        cursor = newestFirst && query.cursor() == 0 ? Long.MAX_VALUE : query.cursor();
        ahead = "SELECT position FROM fleet_terms WHERE term = %s AND position "
                + (newestFirst ? "< ? ORDER BY position DESC" : "> ? ORDER BY position");
    }

    Page run() throws SQLException {
        List<Step> steps = walk(terms.length == 1 ? terms[0] : rarestTerm());
        List<Hit> hits = steps.stream()
                .flatMap(step -> step.hit.stream())
                .limit(query.limit())
                .toList();
        if (steps.size() > query.limit()) {
            return new Page(hits, steps.get(query.limit() - 1).position);
        }
        boolean spent = !steps.isEmpty() && steps.get(steps.size() - 1).endsBudget;
        return new Page(hits, spent ? steps.get(steps.size() - 1).position : 0);
    }

    /** The one whose sample reaches furthest, or runs out. */
    private long rarestTerm() throws SQLException {
        String text = "SELECT wanted FROM unnest(?) wanted ORDER BY (%s OFFSET %s LIMIT 1) %s NULLS FIRST LIMIT 1"
                .formatted(ahead.formatted("wanted"), SAMPLE, newestFirst ? "ASC" : "DESC");
        return sql.query(text, row -> row.getLong(1), terms, cursor).get(0);
    }

    /** Takes one step more than a page, which shows whether there is another. The innermost limit keeps the join a loop. */
    private List<Step> walk(long term) throws SQLException {
        String text = """
                SELECT t.position, t.n = %2$s AS ends_budget, s.*
                FROM (SELECT position, row_number() OVER (ORDER BY position %3$s) n FROM (%1$s LIMIT %2$s) ahead) t
                LEFT JOIN LATERAL (
                    SELECT listing, addresses, players FROM fleet_sessions s JOIN fleet_routers r ON r.id = s.router
                    WHERE s.position = t.position AND s.terms @> ? AND r.expires_at > now() LIMIT 1) s ON true
                WHERE s.listing IS NOT NULL OR t.n = %2$s
                ORDER BY t.position %3$s LIMIT ?""".formatted(ahead.formatted("?"), BUDGET, newestFirst ? "DESC" : "ASC");
        return sql.query(text, this::step, term, cursor, terms, query.limit() + 1);
    }

    private Step step(ResultSet row) throws SQLException {
        long position = row.getLong("position");
        byte[] listing = row.getBytes("listing");
        Optional<Hit> hit = listing == null
                ? Optional.empty()
                : Optional.of(new Hit(Registration.peer(row, ownAddress), ByteBuffer.wrap(listing), position));
        return new Step(position, hit, row.getBoolean("ends_budget"));
    }
}
