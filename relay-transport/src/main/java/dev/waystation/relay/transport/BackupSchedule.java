package dev.waystation.relay.transport;

import java.nio.file.Path;
import java.time.Duration;

/**
 * When a hub writes backups, and where.
 *
 * @param folder on the hub's machine. It is made if it is missing
 * @param keep how many of its own backups the hub leaves in that folder
 */
public record BackupSchedule(Path folder, Duration interval, int keep) {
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
}
