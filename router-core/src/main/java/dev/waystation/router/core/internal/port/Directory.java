package dev.waystation.router.core.internal.port;

import dev.waystation.router.core.FleetDirectory;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where the routers of a fleet find each other's sessions. To a directory, a session is some bytes and the terms by which
 * they can be found.
 *
 * <p>One instance serves one router, which calls it on the thread that forwards messages. So none of its own methods may block
 * or throw, whatever becomes of the store. Callbacks may come on any thread.
 */
public non-sealed interface Directory extends FleetDirectory {
    /** How players reach this router and no other. */
    List<String> addresses();

    /**
     * Enters the fleet, in place of any earlier router at the same address.
     *
     * @param kept the sessions that outlived that router. Their claims are older than any other
     * @throws IllegalStateException if it has served a router before, or is closed
     */
    void enter(List<Entry> kept, Listener listener);

    /** Adds or replaces one of this router's sessions. Others see it soon, or once the store is back. */
    void put(Entry entry);

    void remove(int session);

    /** Tells the others how many players this router has, and whether it has room for a new session. */
    void report(int players, boolean hasRoom);

    /** The routers that lately had room, this one included. Empty while the store is away. */
    List<FleetRouter> routersWithRoom();

    @Override
    default int countRoutersWithRoom() {
        return routersWithRoom().size();
    }

    /** Answers exactly once and within about a second, with nothing if the store does not. */
    void search(Query query, Consumer<Optional<Page>> answer);

    /**
     * Makes this router the home of a session from an epoch on, and drops the entries that other routers have for it. It
     * answers exactly once and within about a second, and gives {@code NOT_NOW} only when that time is up.
     *
     * @param held a term by which a router that is alive keeps the session from moving
     * @param code a term that no other session should have
     */
    void fence(Fence fence, String held, String code, Consumer<Succession.Verdict> answer);

    /** Takes this router and its sessions out, for good. Later changes are ignored. */
    void leave();

    /** As {@link #leave}, but the sessions stay for a while, since a successor is about to take them over. */
    void leaveForRestart();

    /** What the directory finds out by itself. */
    interface Listener {
        /** Another router's session has since made this session's claim. */
        void superseded(int session);

        /** A later epoch than this one has been fenced. It is said again for as long as the entry stays. */
        default void overtaken(int session, Fence fence) {}

        /** About once a second: the routers that have room, or none if no epoch could be fenced now. */
        default void successors(List<FleetRouter> routers) {}
    }

    /**
     * One epoch of a session that can move between routers.
     *
     * @param identity the term for one of the session's recovery ids, which no other session has
     */
    record Fence(String identity, long epoch) {
        @Override
        public String toString() {
            return "epoch " + epoch;
        }
    }

    /**
     * One session.
     *
     * @param terms some are secret, such as an invite's code
     * @param claim what only one session of the fleet may hold: the one that claimed it last
     * @param listing given back as it is. Nobody may change it or move its position
     * @param fence null for a session that ends with its router
     */
    record Entry(
            int session,
            Set<String> terms,
            @Nullable String claim,
            ByteBuffer listing,
            @Nullable Fence fence) {
        public Entry(int session, Set<String> terms, @Nullable String claim, ByteBuffer listing) {
            this(session, terms, claim, listing, null);
        }

        @Override
        public String toString() {
            return "session " + Integer.toUnsignedString(session);
        }
    }

    /** How to search. */
    enum Manner {
        OLDEST_FIRST,
        NEWEST_FIRST,
        /** Newest first, for a session that the player has been told of, which may have been before the store was. */
        EXPECTED
    }

    /**
     * A search for the sessions that have all these terms, of which there is at least one.
     *
     * @param cursor 0 to start, and then a page's {@code next}
     */
    record Query(Set<String> terms, Manner manner, long cursor, int limit) {
        @Override
        public String toString() {
            return "a search for " + terms.size() + " terms";
        }
    }

    /**
     * What a search found. The work for a page is bounded, so one can be short, or empty, and not be the last.
     *
     * @param next positive, or 0 after the last page
     */
    record Page(List<Hit> hits, long next) {}

    /**
     * A session that was found, and where it lives.
     *
     * @param cursor goes on after this session
     */
    record Hit(FleetRouter router, ByteBuffer listing, long cursor) {}

    /**
     * A router of the fleet.
     *
     * @param addresses how players reach it. The first tells it from the others
     * @param self whether it is the router that asked
     */
    record FleetRouter(List<String> addresses, int players, boolean self) {}
}
