package dev.waystation.router.service.internal.state;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.waystation.files.internal.PrivateFiles;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.RouterCore;
import dev.waystation.router.core.internal.port.SaveSummary;
import dev.waystation.router.service.internal.state.StateFormat.Unusable;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;

/** The file through which a router hands its sessions to the next. One router at a time has it. Every method blocks. */
public final class StateFile implements AutoCloseable {
    /** How long a router that was started too early waits for the one that is still saving. */
    public static final Duration LOCK_TIMEOUT = Duration.ofSeconds(5);

    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final Path file;
    private final FileChannel lock;
    private final InstantSource clock;
    private final Logger log;
    private final SpareDescriptors spare = new SpareDescriptors();

    private StateFile(Path file, FileChannel lock, InstantSource clock, Logger log) {
        this.file = file;
        this.lock = lock;
        this.clock = clock;
        this.log = log;
    }

    /** Taking the lock also shows, long before it matters, that the folder can be written. */
    public static StateFile lock(Path path, Duration timeout, InstantSource clock, Logger log) throws IOException {
        Path file = path.toAbsolutePath();
        FileChannel lock;
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw new IOException("it is not a plain file");
            }
            PrivateFiles.ensure(beside(file, ".lock"));
            lock = FileChannel.open(beside(file, ".lock"), WRITE);
        } catch (IOException e) {
            throw failure("cannot use", file, e);
        }
        long start = System.nanoTime();
        while (!tryLock(lock)) {
            if (System.nanoTime() - start >= timeout.toNanos()) {
                lock.close();
                throw new IOException("another router is using the state file " + file + "; give each its own");
            }
            LockSupport.parkNanos(RETRY_NANOS);
        }
        return new StateFile(file, lock, clock, log);
    }

    /** Moves what the file holds into a core that has had no client. Replaying it a second time would double messages. */
    public void restore(RouterCore core) throws IOException {
        spare.reserve();
        if (!Files.exists(file)) {
            return;
        }
        try {
            try {
                Duration downtime = verify();
                Path taken = moveTo(".taken");
                SaveSummary saved = readInto(core, taken, downtime);
                Files.delete(taken);
                log.info("Restored {} from {}", describe(saved), file);
            } catch (Unusable e) {
                Path source = Files.exists(file) ? file : beside(file, ".taken");
                Path aside = Files.move(source, unusedName(".set-aside"));
                PrivateFiles.syncFolderOf(file);
                log.warn("Starting with no sessions. {} was set aside as {}: {}", file, aside, e.getMessage());
            }
        } catch (IOException e) {
            throw failure("cannot read", file, e);
        }
    }

    /** Stops the core. The file appears whole, or not at all. */
    public void save(RouterCore core) throws IOException {
        AtomicReference<SaveSummary> summary = new AtomicReference<>();
        try {
            spare.close();
            PrivateFiles.replace(
                    file,
                    stream -> summary.set(StateFormat.write(
                            stream, clock.instant(), records -> core.stopAndSave(records, System.nanoTime()))));
            log.info("Saved {} to {}", describe(requireNonNull(summary.get())), file);
        } catch (IOException e) {
            throw failure("the sessions are lost: cannot write", file, e);
        }
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            spare.close();
        }
    }

    /** Returns how long ago it was saved. */
    private Duration verify() throws IOException, Unusable {
        try (InputStream in = open(file)) {
            StateFormat.Stamp stamp = StateFormat.verify(in, Files.size(file));
            Instant now = clock.instant();
            Duration grace = stamp.longestGrace();
            if (!grace.isZero() && stamp.savedAt().isBefore(now.minus(grace))) {
                throw new Unusable("it is %s s old, and its players have given up after %s s"
                        .formatted(Duration.between(stamp.savedAt(), now).toSeconds(), grace.toSeconds()));
            }
            return Duration.between(stamp.savedAt(), now);
        }
    }

    private static SaveSummary readInto(RouterCore core, Path source, Duration downtime) throws IOException, Unusable {
        try (InputStream in = open(source)) {
            return core.restore(StateFormat.records(in), downtime, System.nanoTime());
        } catch (PayloadException e) {
            throw new Unusable(e.getMessage());
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private Path moveTo(String suffix) throws IOException {
        Path moved = Files.move(file, beside(file, suffix), ATOMIC_MOVE);
        PrivateFiles.syncFolderOf(file);
        return moved;
    }

    private Path unusedName(String suffix) {
        Path name = beside(file, suffix);
        for (int number = 2; Files.exists(name); number++) {
            name = beside(file, suffix + "-" + number);
        }
        return name;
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

    private static Path beside(Path file, String suffix) {
        return file.resolveSibling(file.getFileName() + suffix);
    }

    private static String describe(SaveSummary saved) {
        return "%s session%s with %s player%s"
                .formatted(
                        saved.sessions(),
                        saved.sessions() == 1 ? "" : "s",
                        saved.players(),
                        saved.players() == 1 ? "" : "s");
    }

    private static IOException failure(String what, Path file, IOException cause) {
        String why = cause instanceof NoSuchFileException ? "its folder does not exist" : PrivateFiles.explain(cause);
        return new IOException(what + " the state file " + file + ": " + why, cause);
    }
}
