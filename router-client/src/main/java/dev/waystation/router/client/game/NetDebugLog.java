package dev.waystation.router.client.game;

import dev.waystation.protocol.Printable;
import dev.waystation.router.client.Session;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A log of this peer's traffic that a player can switch on, with {@code net_debug_enabled = true} in the game's settings.
 * It goes to {@code logs/game.<pid>.log} and never holds a payload. At 8 MiB that file becomes {@code game.<pid>.log.1},
 * in place of the last one. Make one per process.
 *
 * <p>Safe from any thread; lines are written on the caller's. No failure reaches the game as an exception: the log says
 * what went wrong, once, and stays off until the next {@link #reload}.
 */
public final class NetDebugLog implements AutoCloseable {
    static final int MAX_FILE_BYTES = 8 << 20;
    private static final int MAX_LINE_CHARS = 4096;

    private final Path settings;
    private final Path path;
    private final Consumer<String> problems;
    private volatile @Nullable LogFile file;

    private NetDebugLog(Path settings, Path path, Consumer<String> problems) {
        this.settings = settings;
        this.path = path;
        this.problems = problems;
    }

    /**
     * Reads the switch. While it is off, nothing is created.
     *
     * @param settings the file with the switch, which may hold other settings too, or not exist
     * @param gameFolder where the folder {@code logs} goes
     * @param problems gets a line for the player when the switch cannot be read or the log cannot be written
     */
    public static NetDebugLog load(Path settings, Path gameFolder, Consumer<String> problems) {
        Path path = gameFolder.resolve("logs").resolve("game." + processId() + ".log");
        NetDebugLog log = new NetDebugLog(settings, path, problems);
        log.reload();
        return log;
    }

    /** Reads the switch again. It takes effect at once, for sessions that are being watched too. */
    public synchronized void reload() {
        close();
        try {
            if (!DebugSwitch.isOn(settings)) {
                return;
            }
        } catch (IOException | RuntimeException e) {
            fail("cannot use " + settings, e);
            return;
        }
        try {
            file = new LogFile(path, MAX_FILE_BYTES);
        } catch (IOException | RuntimeException e) {
            fail("cannot write " + path, e);
        }
    }

    public boolean isEnabled() {
        return file != null;
    }

    /** Where the log is written while it is on. */
    public Path path() {
        return path;
    }

    /**
     * Logs what this session sends and receives, as its {@linkplain Session#observe observer}. The two functions run on the
     * threads that send and poll, and only while the log is on. If one throws, its field is logged as {@code ?}.
     *
     * @param packetId the game's number for a kind of message, such as {@link MessageTypes#idOf}
     * @param syncState a few words on where the game stands, such as "turn 12"
     */
    public <M> void watch(
            Session<M> session, PlayerSlots slots, ToIntFunction<? super M> packetId, Supplier<String> syncState) {
        Supplier<@Nullable Integer> selfId =
                () -> session.members().isEmpty() ? null : session.self().id();
        session.observe(new TrafficLines<M>(this, selfId, session::members, slots, packetId, syncState));
    }

    /** Adds a line of the game's own while the log is on. Control characters are escaped, and a very long line is cut. */
    public synchronized void write(String line) {
        LogFile open = file;
        if (open == null) {
            return;
        }
        String kept = line.length() > MAX_LINE_CHARS ? line.substring(0, MAX_LINE_CHARS) + "..." : line;
        try {
            open.append("netdbg: " + Instant.now() + " " + Printable.escape(kept));
        } catch (IOException | RuntimeException e) {
            fail("cannot write " + path, e);
        }
    }

    /** Switches the log off until the next {@link #reload}. */
    @Override
    public synchronized void close() {
        LogFile open = file;
        file = null;
        if (open != null) {
            try {
                open.close();
            } catch (IOException e) {
                fail("cannot close " + path, e);
            }
        }
    }

    private void fail(String what, Exception cause) {
        close();
        // The message of a subclass is often just the path, and its name is then the only hint.
        String why = cause.getClass() == IOException.class ? cause.getMessage() : cause.toString();
        try {
            problems.accept(Printable.escape("the network debug log is off: " + what + ": " + why));
        } catch (RuntimeException ignored) {
            // There is nobody left to tell, and the caller may be in the middle of a send.
        }
    }

    /** Android has no ProcessHandle, but it has /proc. */
    private static String processId() {
        try {
            Class<?> handle = Class.forName("java.lang.ProcessHandle");
            return String.valueOf(
                    handle.getMethod("pid").invoke(handle.getMethod("current").invoke(null)));
        } catch (ReflectiveOperationException e) {
            try {
                return new File("/proc/self").getCanonicalFile().getName();
            } catch (IOException unknown) {
                return "0";
            }
        }
    }
}
