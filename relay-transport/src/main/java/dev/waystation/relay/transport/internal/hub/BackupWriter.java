package dev.waystation.relay.transport.internal.hub;

import dev.waystation.files.internal.PrivateFiles;
import dev.waystation.protocol.Printable;
import dev.waystation.relay.transport.BackupSchedule;
import dev.waystation.relay.transport.WorldStorage;
import dev.waystation.relay.transport.sql.Backup;
import dev.waystation.relay.transport.sql.WorldSnapshot;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes a world's scheduled backups, and deletes the oldest. The files' names hold the schedule across restarts. */
public final class BackupWriter {
    private static final DateTimeFormatter NAME = DateTimeFormatter.ofPattern(
                    "'world-'uuuuMMdd'T'HHmmss'Z.json'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final Duration RETRY = Duration.ofMinutes(5);

    final AtomicLong written = new AtomicLong();
    final AtomicLong failed = new AtomicLong();
    private final WorldStorage storage;
    private final Consumer<String> log;
    private @Nullable BackupSchedule planned;
    private Instant dueAt = Instant.MIN;

    public BackupWriter(WorldStorage storage, Consumer<String> log) {
        this.storage = storage;
        this.log = log;
    }

    /** Blocks on the disk. */
    public void writeIfDue(@Nullable BackupSchedule schedule, Instant now) {
        if (schedule == null || (schedule.equals(planned) && now.isBefore(dueAt))) {
            return;
        }
        planned = schedule;
        try {
            Files.createDirectories(schedule.folder());
            // A backup that a wrong clock dated in the future must neither put the next off nor outlast it.
            NavigableMap<Instant, Path> earlier = backupsIn(schedule.folder()).headMap(now, true);
            dueAt = earlier.isEmpty() ? now : earlier.lastKey().plus(schedule.interval());
            if (!now.isBefore(dueAt)) {
                Path file = schedule.folder().resolve(NAME.format(now));
                Backup.write(
                        new WorldSnapshot(
                                storage.load(), storage.sightings(), storage.settings(), false, storage.reports()),
                        file);
                written.incrementAndGet();
                log.accept("backed up to " + Printable.escape(file.toString()));
                while (earlier.size() >= schedule.keep()) {
                    Files.deleteIfExists(earlier.pollFirstEntry().getValue());
                }
                dueAt = now.plus(schedule.interval());
            }
        } catch (IOException e) {
            failed.incrementAndGet();
            log.accept(Printable.escape("no backup in " + schedule.folder() + ": " + PrivateFiles.explain(e)));
            dueAt = now.plus(RETRY.compareTo(schedule.interval()) < 0 ? RETRY : schedule.interval());
        }
    }

    private static NavigableMap<Instant, Path> backupsIn(Path folder) throws IOException {
        NavigableMap<Instant, Path> backups = new TreeMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "world-*.json")) {
            for (Path file : files) {
                try {
                    backups.put(Instant.from(NAME.parse(String.valueOf(file.getFileName()))), file);
                } catch (DateTimeParseException e) {
                    // The host's own file.
                }
            }
        }
        return backups;
    }
}
