package dev.waystation.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;

/** The released versions, which this build must keep working with. Each is built from git when it is first needed. */
public enum Release {
    V0_1_0("700fe90");

    private static final int COMMIT_IS_MISSING = 3;

    private final String commit;

    Release(String commit) {
        this.commit = commit;
    }

    /** The folder with a JAR for each library, named as its module's folder is. */
    public Path libraries() throws IOException {
        return folder().resolve("libraries");
    }

    /** The release's command and libraries, and the programs of these tests. */
    public String classPath() throws IOException {
        return folder().resolve("waystation.jar") + File.pathSeparator + Project.TEST_CLASSES;
    }

    /** The same with the game Orbits in place of the command. */
    public String orbitsClassPath() throws IOException {
        return folder().resolve("orbits.jar") + File.pathSeparator + Project.TEST_CLASSES;
    }

    private Path folder() throws IOException {
        Process script = new ProcessBuilder(Project.ROOT.resolve(".ci/baseline").toString(), commit)
                .redirectErrorStream(true)
                .start();
        String output = new String(script.getInputStream().readAllBytes(), UTF_8).strip();
        int status = script.onExit().join().exitValue();
        assumeFalse(status == COMMIT_IS_MISSING && System.getenv("CI") == null, output);
        assertThat(status).as(output).isZero();
        return Path.of(output.substring(output.lastIndexOf('\n') + 1));
    }
}
