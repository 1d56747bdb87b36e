package dev.waystation.examples.skirmish;

import dev.waystation.router.client.Invite;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.SessionOptions;
import java.security.KeyPair;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Who is to get into a game that this player hosts, and how this player gets into another's.
 *
 * @param invite a link or a code to join at the start; empty for none
 * @param password empty for none
 * @param grace null for the router's default
 * @param keys those of a lasting code, if one is wanted
 * @param publicAddress what invites name in place of the router's own address
 */
record Door(
        String invite,
        String password,
        boolean unlisted,
        @Nullable Duration grace,
        @Nullable KeyPair keys,
        @Nullable RouterAddress publicAddress) {
    static final Door OPEN = new Door("", "", false, null, null, null);

    boolean isPrivate() {
        return unlisted || !password.isEmpty() || keys != null;
    }

    SessionOptions applyTo(SessionOptions plain) {
        SessionOptions options = unlisted ? plain.unlisted() : plain;
        options = password.isEmpty() ? options : options.password(password);
        options = grace == null ? options : options.grace(grace);
        return keys == null ? options : options.lastingCode(keys);
    }

    /** With no grace, nobody would have the time to find another router. */
    SessionOptions surviving(SessionOptions options) {
        return Duration.ZERO.equals(grace) ? options : options.survivesRouter();
    }

    Invite forFriends(Invite invite) {
        return publicAddress == null ? invite : invite.withHost(publicAddress.host(), publicAddress.port());
    }

    /** Without the secrets. */
    @Override
    public String toString() {
        return isPrivate() ? "a private door" : "an open door";
    }
}
