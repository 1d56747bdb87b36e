package dev.waystation.relay.transport;

import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * When a hub writes backups, and where.
 *
 * @param folder on the hub's machine. It is made if it is missing
 * @param keep how many of its own backups the hub leaves in that folder
 */
public record BackupSchedule(Path folder, Duration interval, int keep) {
    private static final Pattern FORMAT = Pattern.compile("(?s)(\\d{1,9}) (\\d{1,9}) (.+)");

    /** Throws {@link IllegalArgumentException} for a schedule that cannot work. */
    public BackupSchedule {
        if (interval.toSeconds() < 1 || interval.toDays() > 366) {
            throw new IllegalArgumentException("the time between backups must be from a second to a year");
        }
        if (keep < 1 || keep > 10_000) {
            throw new IllegalArgumentException("cannot keep " + keep + " backups; use 1 to 10000");
        }
        folder = folder.toAbsolutePath();
    }

    String format() {
        return interval.toSeconds() + " " + keep + " " + folder;
    }

    /** Null for no text. */
    static @Nullable BackupSchedule parse(String text) {
        Matcher parts = FORMAT.matcher(text);
        if (text.isEmpty()) {
            return null;
        }
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "a schedule of backups is their seconds apart, their number and their folder");
        }
        return new BackupSchedule(
                Path.of(parts.group(3)),
                Duration.ofSeconds(Long.parseLong(parts.group(1))),
                Integer.parseInt(parts.group(2)));
    }
}
