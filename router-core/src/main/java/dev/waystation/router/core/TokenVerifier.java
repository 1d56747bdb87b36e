package dev.waystation.router.core;

/**
 * Checks the tokens that a game's own login service gives its players. A router that has one admits nobody without a
 * token. It is called off the router's loop, one call at a time, and should not take longer than a few milliseconds.
 */
@FunctionalInterface
public interface TokenVerifier {
    /** A token that is not accepted. The player and the log are given the message, so it must not quote the token. */
    final class RefusedException extends Exception {
        private static final long serialVersionUID = 1;

        public RefusedException(String reason) {
            super(reason, null, false, false);
        }
    }

    /** The lasting name of the token's user, which members see with {@code user:} before it. At most 250 bytes. */
    String subjectOf(String token) throws RefusedException;
}
