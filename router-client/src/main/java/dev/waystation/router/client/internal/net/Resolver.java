package dev.waystation.router.client.internal.net;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;

/** Looks up host names, which blocks. */
final class Resolver {
    /** Spellings must not come round again before the JVM has forgotten them, which it does after 30 s. */
    private static final int CYCLE_SECONDS = 32;

    private static final int VARIED_LETTERS = 5;

    private Resolver() {}

    /**
     * The JVM keeps an answer for as long as a session's usual grace, so a router that has moved would be found too late, and
     * that setting is the game's. But its cache tells letter cases apart and DNS does not, so a fresh answer can be had by
     * spelling the name anew.
     */
    static InetAddress[] resolve(String host, boolean fresh) throws IOException {
        String spelling = fresh ? spelling(host, NANOSECONDS.toSeconds(System.nanoTime())) : host;
        try {
            return InetAddress.getAllByName(spelling);
        } catch (UnknownHostException | RuntimeException e) {
            if (!spelling.equals(host)) {
                return resolve(host, false);
            }
            throw new IOException("no address is known for that host name", e);
        }
    }

    /** It goes by the time, so that all the links of a process share at most one lookup in each second. */
    static String spelling(String host, long seconds) {
        if (host.indexOf(':') >= 0) {
            return host;
        }
        char[] name = host.toCharArray();
        int letters = (int) Math.min(
                VARIED_LETTERS, host.chars().filter(Character::isLetter).count());
        long upper = (Math.floorMod(seconds, (long) CYCLE_SECONDS) << letters) / CYCLE_SECONDS;
        for (int i = 0; upper != 0; i++) {
            if (Character.isLetter(name[i])) {
                name[i] = upper % 2 == 0 ? name[i] : Character.toUpperCase(name[i]);
                upper /= 2;
            }
        }
        return new String(name);
    }
}
