package dev.waystation.router.core.internal.session;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.LeaveCause;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.router.core.internal.connection.Connection;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** A client that has said HELLO. */
public final class Player {
    public final int id;
    public final WireString name;

    /** The bits of the features that it was granted. */
    public final int features;

    /** Replaced when the player resumes, so nothing else may keep it. */
    public Connection connection;

    /** What its session is told once its connection has been closed. */
    public LeaveCause leaveCause = LeaveCause.LOST;

    public @Nullable
    RouterSession session;

    /** Whether it took its seat by a lobby request, and so gets the lobby's notices in place of the stock ones. */
    boolean hearsLobby;

    /** As its session was last told. */
    boolean away;

    PropertySet properties = PropertySet.EMPTY;

    /** What its next claim to a lasting code must sign; empty once used. */
    SecretBytes nonce = SecretBytes.EMPTY;

    public Player(int id, WireString name, int features, Connection connection) {
        this.id = id;
        this.name = name;
        this.features = features;
        this.connection = connection;
    }

    public InetAddress address() {
        return connection.address.getAddress();
    }

    public RouterSession requireSession() throws RequestRefusedException {
        if (session == null) {
            throw RequestRefusedException.notInSession();
        }
        return session;
    }

    /** Safe for a log. */
    @Override
    public String toString() {
        return name + " #" + id;
    }
}
