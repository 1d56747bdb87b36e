package dev.waystation.it.support;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** What some tests need beyond a JDK. Without it they are skipped with a message, or fail if the variable CI is set. */
public final class Tools {
    private Tools() {}

    /** Returns the program's path. */
    public static String require(String program, String debianPackage) {
        Optional<Path> found = find(program);
        require(found.isPresent(), "this needs " + program + " on the PATH; on Debian, install " + debianPackage);
        return found.orElseThrow().toString();
    }

    public static void require(boolean met, String reason) {
        if (met) {
            return;
        }
        if (System.getenv("CI") != null) {
            throw new AssertionError("CI is set, but " + reason);
        }
        System.out.println("Skipping a test: " + reason);
        abort(reason);
    }

    static Optional<Path> find(String program) {
        String path = System.getenv().getOrDefault("PATH", "") + File.pathSeparator + "/usr/sbin";
        return Stream.of(path.split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
