package dev.waystation.it.containers;

import static org.junit.jupiter.api.Assumptions.abort;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.testcontainers.DockerClientFactory;

/** Skips a test that cannot have containers, and says so. With the variable CI set, it fails the test. */
final class NeedsEngine implements BeforeEachCallback {
    @Override
    public void beforeEach(ExtensionContext context) {
        if (!OS.LINUX.isCurrentOs()) {
            giveUp(context.getDisplayName(), "the image is made from this machine's JDK, so this needs Linux");
        } else if (Image.find("ip").isEmpty()) {
            giveUp(context.getDisplayName(), "this needs the ip command; install iproute2");
        } else if (!DockerClientFactory.instance().isDockerAvailable()) {
            giveUp(context.getDisplayName(), "no Docker engine is running; start one, or run Maven through .ci/engine");
        }
    }

    /** For a test that needs another program on the path besides. */
    static void require(String program) {
        if (Stream.of(System.getenv("PATH").split(":", -1))
                .noneMatch(folder -> Files.isExecutable(Path.of(folder, program)))) {
            giveUp("a test", "this needs " + program);
        }
    }

    private static void giveUp(String test, String reason) {
        if (System.getenv("CI") != null) {
            throw new AssertionError("CI is set, but " + reason);
        }
        System.out.println("Skipping " + test + ": " + reason);
        abort(reason);
    }
}
