package dev.waystation.relay.transport;

import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What a host's orders have laid down for a world: who may join, and when it is backed up.
 *
 * @param allowListOnly whether only the allowed may join. A ban counts either way
 */
public record WorldPolicy(
        Set<String> banned,
        Set<String> allowed,
        boolean allowListOnly,
        @Nullable BackupSchedule backups) {
    /** The most keys on each list, which then still fits in one of the world's settings. */
    private static final int MAX_KEYS = 16_384;

    /** Throws {@link IllegalArgumentException} if a list is too long. */
    public WorldPolicy {
        if (banned.size() > MAX_KEYS || allowed.size() > MAX_KEYS) {
            throw new IllegalArgumentException("a list holds at most " + MAX_KEYS + " keys");
        }
        banned = Collections.unmodifiableSet(new TreeSet<>(banned));
        allowed = Collections.unmodifiableSet(new TreeSet<>(allowed));
    }
}
