package dev.waystation.router.service;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.RouterCore;
import dev.waystation.router.core.internal.port.SaveSummary;
import dev.waystation.router.service.StateFormat.Unusable;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;

/** The file through which a router hands its sessions to the next. One router at a time has it. Every method blocks. */
final class StateFile implements AutoCloseable {
    /** How long a router that was started too early waits for the one that is still saving. */
    static final Duration PATIENCE = Duration.ofSeconds(5);

    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final Path file;
    private final FileChannel lock;
    private final InstantSource clock;
    private final Logger log;

    private StateFile(Path file, FileChannel lock, InstantSource clock, Logger log) {
        this.file = file;
        this.lock = lock;
        this.clock = clock;
        this.log = log;
    }

    /** Taking the lock also shows, long before it matters, that the folder can be written. */
    static StateFile lock(Path path, Duration patience, InstantSource clock, Logger log) throws IOException {
        Path file = path.toAbsolutePath();
        FileChannel lock;
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw new IOException("it is not a plain file");
            }
            lock = openPrivate(beside(file, ".lock"), CREATE);
        } catch (IOException e) {
            throw failure("cannot use", file, e);
        }
        long start = System.nanoTime();
        while (!tryLock(lock)) {
            if (System.nanoTime() - start >= patience.toNanos()) {
                lock.close();
                throw new IOException("another router is using the state file " + file + "; give each its own");
            }
            LockSupport.parkNanos(RETRY_NANOS);
        }
        return new StateFile(file, lock, clock, log);
    }

    /** Moves what the file holds into a core that has had no client. Replaying it a second time would double messages. */
    void restore(RouterCore core) throws IOException {
        if (!Files.exists(file)) {
            return;
        }
        try {
            try {
                verify();
                Path taken = moveTo(".taken");
                SaveSummary saved = readInto(core, taken);
                Files.delete(taken);
                log.info("Restored {} from {}", describe(saved), file);
            } catch (Unusable e) {
                Path source = Files.exists(file) ? file : beside(file, ".taken");
                Path aside = Files.move(source, unusedName(".set-aside"));
                syncFolder();
                log.warn("Starting with no sessions. {} was set aside as {}: {}", file, aside, e.getMessage());
            }
        } catch (IOException e) {
            throw failure("cannot read", file, e);
        }
    }

    /** Stops the core. The file appears whole, or not at all. */
    void save(RouterCore core) throws IOException {
        Path draft = beside(file, ".new");
        try {
            SaveSummary saved;
            Files.deleteIfExists(draft);
            try (FileChannel channel = openPrivate(draft, CREATE_NEW)) {
                saved = StateFormat.write(
                        new BufferedOutputStream(Channels.newOutputStream(channel)),
                        clock.instant(),
                        records -> core.stopAndSave(records, System.nanoTime()));
                channel.force(true);
            }
            Files.move(draft, file, ATOMIC_MOVE);
            syncFolder();
            log.info("Saved {} to {}", describe(saved), file);
        } catch (IOException e) {
            throw failure("the sessions are lost: cannot write", file, e);
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    private void verify() throws IOException, Unusable {
        try (InputStream in = open(file)) {
            StateFormat.Stamp stamp = StateFormat.verify(in, Files.size(file));
            Instant now = clock.instant();
            Duration grace = stamp.longestGrace();
            if (!grace.isZero() && stamp.savedAt().isBefore(now.minus(grace))) {
                throw new Unusable("it is %d s old, and its players have given up after %d s"
                        .formatted(Duration.between(stamp.savedAt(), now).toSeconds(), grace.toSeconds()));
            }
        }
    }

    private static SaveSummary readInto(RouterCore core, Path source) throws IOException, Unusable {
        try (InputStream in = open(source)) {
            return core.restore(StateFormat.records(in), System.nanoTime());
        } catch (PayloadException e) {
            throw new Unusable(e.getMessage());
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private Path moveTo(String suffix) throws IOException {
        Path moved = Files.move(file, beside(file, suffix), ATOMIC_MOVE);
        syncFolder();
        return moved;
    }

    private Path unusedName(String suffix) {
        Path name = beside(file, suffix);
        for (int number = 2; Files.exists(name); number++) {
            name = beside(file, suffix + "-" + number);
        }
        return name;
    }

    private void syncFolder() throws IOException {
        if (isPosix(file)) { // Windows cannot open a folder.
            try (FileChannel folder = FileChannel.open(file.resolveSibling("."))) {
                folder.force(true);
            }
        }
    }

    private static boolean tryLock(FileChannel lock) throws IOException {
        try {
            return lock.tryLock() != null;
        } catch (OverlappingFileLockException e) {
            return false;
        }
    }

    private static InputStream open(Path file) throws IOException {
        return new BufferedInputStream(Files.newInputStream(file));
    }

    private static FileChannel openPrivate(Path file, OpenOption creation) throws IOException {
        Set<OpenOption> options = Set.of(creation, WRITE);
        return isPosix(file)
                ? FileChannel.open(
                        file,
                        options,
                        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
                : FileChannel.open(file, options);
    }

    private static boolean isPosix(Path file) {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    private static Path beside(Path file, String suffix) {
        return file.resolveSibling(file.getFileName() + suffix);
    }

    private static String describe(SaveSummary saved) {
        return "%d session%s with %d player%s"
                .formatted(
                        saved.sessions(),
                        saved.sessions() == 1 ? "" : "s",
                        saved.players(),
                        saved.players() == 1 ? "" : "s");
    }

    private static IOException failure(String what, Path file, IOException cause) {
        String why = cause instanceof NoSuchFileException
                ? "its folder does not exist"
                : cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
        return new IOException(what + " the state file " + file + ": " + why, cause);
    }
}
