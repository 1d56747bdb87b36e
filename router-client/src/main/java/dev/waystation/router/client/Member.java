package dev.waystation.router.client;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.internal.message.MemberState;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A player in a session. Its id and name never change, and are all that {@link #equals} looks at, so it can be the key of a
 * map. The rest follows the events that have been polled, and stays as it was once the member has left. Safe from any
 * thread.
 */
public final class Member {
    private final int id;
    private final String name;
    private volatile boolean owner;
    private volatile boolean away;
    private volatile Map<String, String> properties = Map.of();

    /** A member of no session, for a game's own tests. */
    public Member(int id, String name, boolean owner) {
        this.id = id;
        this.name = name;
        this.owner = owner;
    }

    Member(MemberState state) {
        this(state.info().id(), state.info().name().text(), state.info().owner());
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

    /** Whether this member may lock the session, end it, set its properties and remove others. */
    public boolean isOwner() {
        return owner;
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
