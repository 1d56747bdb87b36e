package dev.waystation.protocol.relay;

import java.time.Instant;
import java.util.Objects;

/**
 * A craft between two worlds, in the game's own save form.
 *
 * @param at the sim time that its state is for
 * @param packedBy the owner whose parts are the untagged ones
 */
public record Cargo(GameBytes craft, Instant at, String packedBy) {
    public static final int MAX_BYTES = 1 << 20;

    public Cargo {
        Checks.atMost("craft", craft.size(), MAX_BYTES, "bytes");
        Objects.requireNonNull(at, "at");
        Checks.text("packedBy", packedBy);
    }
}
