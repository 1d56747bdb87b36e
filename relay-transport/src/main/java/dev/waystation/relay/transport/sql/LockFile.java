package dev.waystation.relay.transport.sql;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.waystation.files.internal.PrivateFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A lock that the operating system frees when its process dies. It has a file to itself, as SQLite locks the world's. */
final class LockFile {
    private static final long RETRY_MILLIS = 20;

    /** Closing any channel to a file frees this process's locks on it, so one that is held must not be opened again. */
    private static final Map<Path, FileChannel> HELD = new HashMap<>();

    private final Path path;

    LockFile(Path world) throws IOException {
        path = Path.of(world.toRealPath() + ".lock");
    }

    /** Null if someone else still has it after that long. */
    @Nullable
    Closeable acquire(Duration patience) throws IOException {
        long deadline = System.nanoTime() + patience.toNanos();
        Closeable lock;
        while ((lock = tryAcquire()) == null && System.nanoTime() - deadline < 0) {
            try {
                Thread.sleep(RETRY_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted while waiting for " + path);
            }
        }
        return lock;
    }

    boolean isHeld() throws IOException {
        synchronized (HELD) {
            if (HELD.containsKey(path) || !Files.exists(path)) {
                return HELD.containsKey(path);
            }
            try (FileChannel channel = FileChannel.open(path, READ)) {
                return channel.tryLock(0, Long.MAX_VALUE, true) == null;
            }
        }
    }

    private @Nullable Closeable tryAcquire() throws IOException {
        synchronized (HELD) {
            if (HELD.containsKey(path)) {
                return null;
            }
            PrivateFiles.ensure(path);
            FileChannel channel = FileChannel.open(path, WRITE);
            try {
                if (channel.tryLock() == null) {
                    return null;
                }
                HELD.put(path, channel);
                return () -> release(channel);
            } finally {
                if (!HELD.containsKey(path)) {
                    channel.close();
                }
            }
        }
    }

    private void release(FileChannel channel) throws IOException {
        synchronized (HELD) {
            HELD.remove(path, channel);
            channel.close();
        }
    }
}
