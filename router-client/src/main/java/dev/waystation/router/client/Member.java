package dev.waystation.router.client;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.internal.message.MemberDetails;
import dev.waystation.protocol.internal.message.MemberState;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A player in a session. Its id and name never change, and are all that {@link #equals} looks at, so it can be the key of a
 * map. The rest follows the events that have been polled, and stays as it was once the member has left. Safe from any
 * thread.
 */
public final class Member {
    private final int id;
    private final String name;
    private final String account;
    private final boolean spectator;
    private volatile boolean owner;
    private volatile boolean away;
    private volatile boolean runsRouter;
    private volatile Map<String, String> properties = Map.of();

    /** A member of no session, for a game's own tests. */
    public Member(int id, String name, boolean owner) {
        this(id, name, owner, null);
    }

    private Member(int id, String name, boolean owner, @Nullable MemberDetails details) {
        this.id = id;
        this.name = name;
        this.owner = owner;
        this.account = details == null ? "" : details.account().text();
        this.spectator = details != null && details.spectator();
        this.runsRouter = details != null && details.runsRouter();
    }

    Member(MemberState state, @Nullable MemberDetails details) {
        this(state.info().id(), state.info().name().text(), state.info().owner(), details);
        this.away = state.away();
        this.properties = state.properties().toMap();
    }

    /** The network id, which the router gives out and nobody can forge. It lasts as long as the seat. */
    public int id() {
        return id;
    }

    /** What the player calls themselves: neither unique nor checked. */
    public String name() {
        return name;
    }

    /**
     * An id that the router vouches for, and that is the same in every session: {@code key:} and 32 hexadecimal digits, or
     * {@code user:} and the subject of a token. Empty for a player who {@linkplain Multiplayer.Builder#account has none}.
     */
    public Optional<String> account() {
        return account.isEmpty() ? Optional.empty() : Optional.of(account);
    }

    /** Whether it only watches: it takes no seat, cannot send or write, and never owns the session. */
    public boolean isSpectator() {
        return spectator;
    }

    /** Whether this member may lock the session, end it, set its properties and remove others. */
    public boolean isOwner() {
        return owner;
    }

    /**
     * Whether the session's router is inside this member's game, and stops when it leaves. False for everyone on a router
     * from before Waystation 0.2.0.
     */
    public boolean runsRouter() {
        return runsRouter;
    }

    /** Whether its link is down while it keeps its seat. What is sent to it waits at the router. */
    public boolean isAway() {
        return away;
    }

    /** What the member says of itself, such as its avatar. Unmodifiable, in the order of the keys. */
    public Map<String, String> properties() {
        return properties;
    }

    void setOwner(boolean owner) {
        this.owner = owner;
    }

    void setRunsRouter(boolean runs) {
        runsRouter = runs;
    }

    void setAway(boolean away) {
        this.away = away;
    }

    void setProperties(Map<String, String> properties) {
        this.properties = properties;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Member that && id == that.id && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return id;
    }

    /** Safe for a log or a terminal. */
    @Override
    public String toString() {
        return Printable.escape(name) + " (#" + id + ")";
    }
}
