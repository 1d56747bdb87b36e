package dev.waystation.router.client.internal.session;

import dev.waystation.protocol.internal.message.SessionConfig;
import java.security.KeyPair;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The session that a game wants to host.
 *
 * @param keys those of its lasting code
 * @param statesSeats whether the game chose the number of seats, so that quick-match must keep to it
 * @param beyondStock names something that was asked for and that a stock router lacks
 */
public record SessionPlan(
        SessionConfig config, @Nullable KeyPair keys, boolean statesSeats, Optional<String> beyondStock) {
    /** Without the keys. */
    @Override
    public String toString() {
        return config.toString();
    }
}
