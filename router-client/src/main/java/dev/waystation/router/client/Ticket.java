package dev.waystation.router.client;

import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.wire.Unicode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a game saves so that it can {@linkplain Multiplayer#rejoin take its seat again} after a crash. It stays the same for
 * as long as the player is in the session. Whoever has it can take that seat, so keep it where only the player can read
 * it. Immutable.
 */
public final class Ticket {
    private static final int VERSION = 1;

    private static final Pattern START = Pattern.compile(" *+waystation-ticket/([0-9]{1,9})");
    private static final Pattern REST = Pattern.compile(" ++([0-9a-fA-F]{32}) ++(.+)", Pattern.DOTALL);

    final Token secret;
    private final RouterAddress router;

    Ticket(RouterAddress router, Token secret) {
        this.router = router;
        this.secret = secret;
    }

    /**
     * Reads what {@link #encode} wrote, in this or an earlier version.
     *
     * @throws IllegalArgumentException if it is no ticket; the message does not repeat the secret
     */
    public static Ticket decode(String text) {
        // Editors and clipboards add a byte order mark, line ends and spaces.
        String plain = Unicode.replace(text, Unicode::isBlank, " ");
        Matcher start = START.matcher(plain);
        if (!start.lookingAt()) {
            throw new IllegalArgumentException("that is not a ticket: one starts with \"waystation-ticket/\"");
        }
        if (Integer.parseInt(start.group(1)) != VERSION) {
            throw new IllegalArgumentException(
                    "the ticket has format " + start.group(1) + ", and this version reads only " + VERSION);
        }
        Matcher rest = REST.matcher(plain.substring(start.end()));
        if (!rest.matches()) {
            throw new IllegalArgumentException("the ticket is damaged or cut short");
        }
        return new Ticket(routerIn(rest.group(2)), new Token(halfAt(rest.group(1), 0), halfAt(rest.group(1), 16)));
    }

    private static long halfAt(String digits, int from) {
        return Long.parseLong(digits.substring(from, from + 8), 16) << 32
                | Long.parseLong(digits.substring(from + 8, from + 16), 16);
    }

    private static RouterAddress routerIn(String text) {
        try {
            return RouterAddress.parse(text);
        } catch (IllegalArgumentException e) {
            // Its message quotes the text, which holds a secret if one ticket was written after another.
            throw new IllegalArgumentException("the ticket is damaged: it does not end with one router's address");
        }
    }

    /** One line of text, the secret included. */
    public String encode() {
        // String.format and BigInteger would make the client for browsers a fifth larger.
        return "waystation-ticket/" + VERSION + " " + hexOf(secret.first()) + hexOf(secret.second()) + " " + router;
    }

    private static String hexOf(long half) {
        String digits = Long.toHexString(half);
        return "0000000000000000".substring(digits.length()) + digits;
    }

    public RouterAddress router() {
        return router;
    }

    /** Without the secret, and so safe for a log. */
    @Override
    public String toString() {
        return "a ticket for " + router;
    }
}
