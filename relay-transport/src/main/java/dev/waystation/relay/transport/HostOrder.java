package dev.waystation.relay.transport;

import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.relay.transport.internal.policy.PolicyFormat;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/**
 * Something that a world's host wants done. Give it to {@link NetworkHub#execute}, or send it through the world's database.
 * Make one with the static methods, which throw {@link IllegalArgumentException} for a value that cannot work. An owner is a
 * key's whole fingerprint.
 */
public record HostOrder(Kind kind, String argument) {
    /** What is to be done. The method of the same name explains each. */
    public enum Kind {
        KICK,
        BAN,
        UNBAN,
        ALLOW,
        DISALLOW,
        ALLOW_LIST_ONLY,
        RESET,
        FORGET,
        ANNOUNCE,
        SET_FRONTIER,
        SCHEDULE_BACKUPS,
        /** Left by restoring a backup: see {@link dev.waystation.relay.hub.DockLedger#expectNewerSaves}. */
        EXPECT_NEWER_SAVES
    }

    public HostOrder {
        switch (kind) {
            case KICK, BAN, UNBAN, ALLOW, DISALLOW, RESET, FORGET ->
                require(
                        argument.matches("[0-9a-f]{64}"),
                        "an owner is a fingerprint of 64 hexadecimal digits, in lower case");
            case ALLOW_LIST_ONLY -> require(argument.matches("true|false"), "the allow list is either on or off");
            case ANNOUNCE ->
                require(
                        !argument.isBlank() && argument.length() <= HubMessage.Announcement.MAX_CHARS,
                        "an announcement has 1 to " + HubMessage.Announcement.MAX_CHARS + " characters");
            case SET_FRONTIER ->
                require(
                        isTime(argument),
                        "the frontier is a time such as 2000-01-01T12:00:00Z, in the years 0 to 9999");
            case SCHEDULE_BACKUPS -> {
                var unused = PolicyFormat.readSchedule(argument);
            }
            case EXPECT_NEWER_SAVES -> {}
        }
    }

    /** Ends the player's session. They may join again. */
    public static HostOrder kick(String owner) {
        return new HostOrder(Kind.KICK, owner);
    }

    /** Ends the player's session, and refuses their key from now on. Their ghosts and docks stay. */
    public static HostOrder ban(String owner) {
        return new HostOrder(Kind.BAN, owner);
    }

    public static HostOrder unban(String owner) {
        return new HostOrder(Kind.UNBAN, owner);
    }

    /** Puts a key on the allow list. */
    public static HostOrder allow(String owner) {
        return new HostOrder(Kind.ALLOW, owner);
    }

    public static HostOrder disallow(String owner) {
        return new HostOrder(Kind.DISALLOW, owner);
    }

    /** Admits only the keys on the allow list, and ends every other session; or admits all again. */
    public static HostOrder allowListOnly(boolean on) {
        return new HostOrder(Kind.ALLOW_LIST_ONLY, Boolean.toString(on));
    }

    /** Gives up the player's save, as {@link dev.waystation.relay.hub.Hub#reset} does. */
    public static HostOrder reset(String owner) {
        return new HostOrder(Kind.RESET, owner);
    }

    /** Takes the player and their ghosts out of the world, as {@link dev.waystation.relay.hub.Hub#remove} does. A ban stays. */
    public static HostOrder forget(String owner) {
        return new HostOrder(Kind.FORGET, owner);
    }

    /** Tells everyone who is there, or who comes within ten minutes. Games get it as a chip. */
    public static HostOrder announce(String text) {
        return new HostOrder(Kind.ANNOUNCE, text);
    }

    /** Sets where new games start. A player whose clock is ahead moves it on again. */
    public static HostOrder setFrontier(Instant time) {
        return new HostOrder(Kind.SET_FRONTIER, time.toString());
    }

    /** Has the hub write backups from now on, or with null no more. */
    public static HostOrder scheduleBackups(@Nullable BackupSchedule schedule) {
        return new HostOrder(Kind.SCHEDULE_BACKUPS, PolicyFormat.writeSchedule(schedule));
    }

    private static boolean isTime(String text) {
        try {
            return Instant.parse(text).toString().matches("\\d{4}-.*");
        } catch (DateTimeParseException e) {
            return false;
        }
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException(rule);
        }
    }
}
