package dev.waystation.router.client.game;

import java.io.IOException;

/** A message has an id that the {@link MessageTypes} lack. It may come from a newer version of the game. */
public final class UnknownMessageException extends IOException {
    private final int id;

    UnknownMessageException(int id) {
        super("no kind of message has the id " + id);
        this.id = id;
    }

    public int id() {
        return id;
    }
}
