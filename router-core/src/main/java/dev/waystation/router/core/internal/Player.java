package dev.waystation.router.core.internal;

import dev.waystation.protocol.internal.WireString;
import org.jspecify.annotations.Nullable;

/** A client that has said HELLO. */
final class Player {
    final int id;
    final WireString name;
    final Connection connection;

    @Nullable
    Session session;

    Player(int id, WireString name, Connection connection) {
        this.id = id;
        this.name = name;
        this.connection = connection;
    }

    Session requireSession() throws Refusal {
        if (session == null) {
            throw Refusal.notInSession();
        }
        return session;
    }

    /** Safe for a log. */
    @Override
    public String toString() {
        return name + " #" + id;
    }
}
