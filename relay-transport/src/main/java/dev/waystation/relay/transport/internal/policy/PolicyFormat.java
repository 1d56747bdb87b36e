package dev.waystation.relay.transport.internal.policy;

import dev.waystation.relay.transport.BackupSchedule;
import dev.waystation.relay.transport.WorldPolicy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A policy as four of a world's settings, and a schedule of backups as text, which an order also carries. */
public final class PolicyFormat {
    private static final String BANNED = "banned";
    private static final String ALLOWED = "allowed";
    private static final String ALLOW_LIST_ONLY = "allow_list_only";
    private static final String BACKUPS = "backups";
    private static final Pattern SCHEDULE = Pattern.compile("(?s)(\\d{1,9}) (\\d{1,9}) (.+)");

    private PolicyFormat() {}

    public static WorldPolicy read(Map<String, String> settings) throws IOException {
        try {
            return new WorldPolicy(
                    keysIn(settings.getOrDefault(BANNED, "")),
                    keysIn(settings.getOrDefault(ALLOWED, "")),
                    Boolean.parseBoolean(settings.get(ALLOW_LIST_ONLY)),
                    readSchedule(settings.getOrDefault(BACKUPS, "")));
        } catch (IllegalArgumentException e) {
            throw new IOException("The world's settings are damaged: " + e.getMessage(), e);
        }
    }

    public static Map<String, String> write(WorldPolicy policy) {
        return Map.of(
                BANNED, String.join(" ", policy.banned()),
                ALLOWED, String.join(" ", policy.allowed()),
                ALLOW_LIST_ONLY, Boolean.toString(policy.allowListOnly()),
                BACKUPS, writeSchedule(policy.backups()));
    }

    /** No text stands for no schedule. */
    public static @Nullable BackupSchedule readSchedule(String text) {
        if (text.isEmpty()) {
            return null;
        }
        Matcher parts = SCHEDULE.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "a schedule of backups is their seconds apart, their number and their folder");
        }
        return new BackupSchedule(
                Path.of(parts.group(3)),
                Duration.ofSeconds(Long.parseLong(parts.group(1))),
                Integer.parseInt(parts.group(2)));
    }

    public static String writeSchedule(@Nullable BackupSchedule schedule) {
        return schedule == null
                ? ""
                : schedule.interval().toSeconds() + " " + schedule.keep() + " " + schedule.folder();
    }

    private static Set<String> keysIn(String text) {
        return text.isEmpty() ? Set.of() : Set.copyOf(List.of(text.split(" ", -1)));
    }
}
