package dev.waystation.router.client;

import dev.waystation.router.client.internal.browse.ListingPage;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One page of a router's sessions, oldest first. Immutable. A session that is open from the first page to the last is on
 * exactly one of them.
 */
public final class SessionPage {
    private final List<SessionListing> sessions;
    private final @Nullable SessionQuery next;

    SessionPage(SessionQuery query, ListingPage page) {
        this.sessions = List.copyOf(page.sessions());
        this.next = page.next().isEmpty() ? null : new SessionQuery(query.find.from(page.next()));
    }

    /** A router limits its work for one page, so this can be short or empty even though more follow. */
    public List<SessionListing> sessions() {
        return sessions;
    }

    /** What to ask the same router for the following page; empty after the last. */
    public Optional<SessionQuery> next() {
        return Optional.ofNullable(next);
    }
}
