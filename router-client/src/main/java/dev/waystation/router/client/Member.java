package dev.waystation.router.client;

import dev.waystation.protocol.Printable;

/**
 * A player in a session.
 *
 * @param id the network id, which the router gives out and nobody can forge; it lasts as long as the connection
 * @param name what the player calls themselves: neither unique nor checked
 * @param owner whether this member made the session, and so may lock it, end it and remove others
 */
public record Member(int id, String name, boolean owner) {
    /** Safe for a log or a terminal. */
    @Override
    public String toString() {
        return Printable.escape(name) + " (#" + id + ")";
    }
}
