package dev.waystation.relay.transport.sql;

import java.io.IOException;

/** Another hub has the world: it had it first, or it has taken it over. */
public final class WorldInUseException extends IOException {
    WorldInUseException(String message) {
        super(message);
    }
}
