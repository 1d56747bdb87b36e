package dev.waystation.cli.config;

import dev.waystation.cli.terminal.UsageException;
import dev.waystation.cli.terminal.Utf8Arguments;
import dev.waystation.router.core.Limit;
import java.nio.file.Path;
import java.util.List;
import org.tomlj.Toml;

/**
 * Tells {@code bin/waystation} how much memory a router will use, so that it can size the JVM before that starts. It runs in a
 * short-lived JVM of its own, and so loads as little as it can.
 */
public final class MemorySetting {
    private static final long MIB = 1 << 20;
    private static final long MOST_BYTES = 1L << 40;

    private MemorySetting() {}

    /**
     * Takes the value of {@code --memory} and that of {@code --config}, of which either may be empty, and prints the size in MiB,
     * rounded up. For a size that is missing or wrong it prints nothing, and leaves the explanation to {@code serve}.
     */
    public static void main(String[] args) {
        List<String> given = Utf8Arguments.decode(args);
        try {
            String size = given.get(0).isBlank()
                    ? sizeIn(Path.of(given.get(1)))
                    : given.get(0).strip();
            long bytes = Quantities.parse(size, Limit.Unit.BYTES);
            if (bytes <= MOST_BYTES) {
                System.out.print((bytes + MIB - 1) / MIB); // Git Bash would keep the return of a line end.
            }
        } catch (UsageException | IllegalArgumentException e) {
            System.exit(1);
        }
    }

    private static String sizeIn(Path file) {
        return String.valueOf(Toml.parse(TextFile.read(file)).get(Limit.MEMORY.key()));
    }
}
