package dev.waystation.relay.transport;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What a host's orders have laid down for a world: who may join, and when it is backed up. It is kept in the world's settings.
 *
 * @param allowListOnly whether only the allowed may join. A ban counts either way
 */
public record WorldPolicy(
        Set<String> banned,
        Set<String> allowed,
        boolean allowListOnly,
        @Nullable BackupSchedule backups) {
    private static final String BANNED = "banned";
    private static final String ALLOWED = "allowed";
    private static final String ALLOW_LIST_ONLY = "allow_list_only";
    private static final String BACKUPS = "backups";

    /** The most keys on each list, which then still fits in one setting. */
    private static final int MAX_KEYS = 16_384;

    /** Throws {@link IllegalArgumentException} if a list is too long. */
    public WorldPolicy {
        if (banned.size() > MAX_KEYS || allowed.size() > MAX_KEYS) {
            throw new IllegalArgumentException("a list holds at most " + MAX_KEYS + " keys");
        }
        banned = Collections.unmodifiableSet(new TreeSet<>(banned));
        allowed = Collections.unmodifiableSet(new TreeSet<>(allowed));
    }

    /**
     * The policy among a world's settings.
     *
     * @throws IOException if it is damaged
     */
    public static WorldPolicy in(Map<String, String> settings) throws IOException {
        try {
            return new WorldPolicy(
                    keysIn(settings.getOrDefault(BANNED, "")),
                    keysIn(settings.getOrDefault(ALLOWED, "")),
                    Boolean.parseBoolean(settings.get(ALLOW_LIST_ONLY)),
                    BackupSchedule.parse(settings.getOrDefault(BACKUPS, "")));
        } catch (IllegalArgumentException e) {
            throw new IOException("The world's settings are damaged: " + e.getMessage(), e);
        }
    }

    /** The settings that hold it. */
    public Map<String, String> toSettings() {
        return Map.of(
                BANNED,
                String.join(" ", banned),
                ALLOWED,
                String.join(" ", allowed),
                ALLOW_LIST_ONLY,
                Boolean.toString(allowListOnly),
                BACKUPS,
                backups == null ? "" : backups.format());
    }

    /** The policy once an order has been carried out. Not every order changes it. */
    public WorldPolicy after(HostOrder order) {
        Set<String> newBanned = new TreeSet<>(banned);
        Set<String> newAllowed = new TreeSet<>(allowed);
        boolean only = allowListOnly;
        BackupSchedule schedule = backups;
        switch (order.kind()) {
            case BAN -> newBanned.add(order.argument());
            case UNBAN -> newBanned.remove(order.argument());
            case ALLOW -> newAllowed.add(order.argument());
            case DISALLOW -> newAllowed.remove(order.argument());
            case ALLOW_LIST_ONLY -> only = Boolean.parseBoolean(order.argument());
            case SCHEDULE_BACKUPS -> schedule = BackupSchedule.parse(order.argument());
            default -> {}
        }
        return new WorldPolicy(newBanned, newAllowed, only, schedule);
    }

    /** Why this player may not join, in words for them. */
    public Optional<String> refusalOf(String owner) {
        if (banned.contains(owner)) {
            return Optional.of("The host has banned you from this world.");
        }
        return allowListOnly && !allowed.contains(owner)
                ? Optional.of("This world admits only listed players. Ask its host to allow the key " + owner + ".")
                : Optional.empty();
    }

    private static Set<String> keysIn(String text) {
        return text.isEmpty() ? Set.of() : new TreeSet<>(List.of(text.split(" ", -1)));
    }
}
