package dev.waystation.router.service;

import dev.waystation.router.core.AddressFilter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.SessionStatus;
import dev.waystation.router.core.internal.AdminOperations;
import dev.waystation.router.service.internal.RouterLoop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What an operator can see of a running router, and do to it. Every method is safe from any thread, blocks until the
 * router's own has a moment, and throws IllegalStateException once the router has been closed.
 */
public final class RouterAdmin {
    /** Sessions are described until they have this many members together, and then the games have their turn. */
    private static final int MEMBERS_PER_SLICE = 128;

    private final RouterLoop loop;
    private volatile Limits limits;
    private volatile AddressFilter filter;

    RouterAdmin(RouterLoop loop, Limits limits, AddressFilter filter) {
        this.loop = loop;
        this.limits = limits;
        this.filter = filter;
    }

    /**
     * The sessions whose unsigned id is above this one, in that order; 0 gives all. They are fetched a few at a time as the
     * stream is read, so that no game waits for a long list. One that ends meanwhile may be missing, and a new one is.
     */
    public Stream<SessionStatus> sessionsAfter(int id) {
        int[] sorted = IntStream.of(loop.administer(AdminOperations::sessionIds))
                .filter(other -> Integer.compareUnsigned(other, id) > 0)
                .mapToLong(Integer::toUnsignedLong)
                .sorted()
                .mapToInt(unsigned -> (int) unsigned)
                .toArray();
        PrimitiveIterator.OfInt ids = IntStream.of(sorted).iterator();
        return Stream.iterate(nextSlice(ids), slice -> !slice.isEmpty(), slice -> nextSlice(ids))
                .flatMap(List::stream);
    }

    /**
     * Removes a member as the session's owner could, though here the owner can be removed too. The member is told the
     * reason, cut to 1,024 bytes, and may join again.
     *
     * @return false if there is no such member in that session
     */
    public boolean removeMember(int sessionId, int memberId, String reason) {
        return loop.administer(admin -> admin.removeMember(sessionId, memberId, reason));
    }

    /** Ends a session as its owner could. Returns false if there is none with that id. */
    public boolean closeSession(int sessionId) {
        return closeSession(sessionId, "the router's operator closed the session");
    }

    /** The same, with the words that the members are told, cut to 1,024 bytes. */
    public boolean closeSession(int sessionId, String reason) {
        return loop.administer(admin -> admin.closeSession(sessionId, reason));
    }

    /** The id of the session that has this invite code, written as a player may type it. Any other text finds none. */
    public OptionalInt sessionWithCode(String code) {
        return loop.administer(admin -> admin.sessionWithCode(code));
    }

    /** The member who would own a session if its owner left now. With none, the session would be locked for good. */
    public Optional<SessionStatus.Member> heirOf(int sessionId) {
        return loop.administer(admin -> admin.heirOf(sessionId));
    }

    /** Replaces the {@linkplain RouterConfig#restrict filter}. Returns how many connections it closed for not passing. */
    public synchronized int restrict(AddressFilter filter) {
        int closed = loop.administer(admin -> admin.restrict(filter));
        this.filter = filter;
        return closed;
    }

    /** The filter in force: the one that the router started with, or the last that it was given. */
    public AddressFilter filter() {
        return filter;
    }

    /**
     * Replaces every limit that is not {@linkplain Limit#isFixedAtStart fixed}. A lower count turns nobody out, and a
     * session keeps the limits on members and on grace with which it was made.
     *
     * @throws IllegalArgumentException if they do not fit each other or the fixed ones; then nothing changes
     */
    public synchronized void changeLimits(Limits wanted) {
        limits = loop.administer(admin -> admin.changeLimits(wanted));
    }

    /**
     * Closes the listening ports, which a successor can take as soon as this returns, and lets the games play on. Whoever
     * is in no session, now or later, is told to connect again. Nobody could come back to a closed port, so seats are no
     * longer held and no state is saved. Close the router when it has no connections left, or sooner.
     */
    public void drain() {
        loop.drain();
    }

    /** How long a task had to wait for the router's thread just now, as a message would have. */
    public Duration loopDelay() {
        long asked = System.nanoTime();
        return Duration.ofNanos(loop.administer(admin -> System.nanoTime()) - asked);
    }

    Limits limits() {
        return limits;
    }

    /** Empty only if there are no more. */
    private List<SessionStatus> nextSlice(PrimitiveIterator.OfInt ids) {
        return loop.administer(admin -> {
            List<SessionStatus> slice = new ArrayList<>();
            for (int members = 0; members < MEMBERS_PER_SLICE && ids.hasNext(); ) {
                SessionStatus session = admin.describe(ids.nextInt()).orElse(null);
                if (session != null) {
                    slice.add(session);
                    members += session.members().size();
                }
            }
            return slice;
        });
    }
}
