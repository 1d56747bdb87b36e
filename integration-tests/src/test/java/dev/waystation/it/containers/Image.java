package dev.waystation.it.containers;

import dev.waystation.it.support.Commands;
import dev.waystation.it.support.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.testcontainers.images.builder.ImageFromDockerfile;

/** The images of these tests. Nothing is pulled for them, and they are removed when the tests end. */
final class Image {
    static final String JAVA = "/jre/bin/java";
    static final String JAR = "/waystation.jar";
    static final String CLASS_PATH = JAR + ":/tests";

    private static final List<String> TOOLS = List.of("cat", "ip", "sleep");
    private static final Pattern LIBRARY = Pattern.compile("(?<=\\s)/\\S+(?= \\(0x)");

    private static @Nullable String product;
    private static @Nullable String withTools;

    private Image() {}

    /** The image that users run, built as they build it. */
    static synchronized String product() throws IOException {
        if (product == null) {
            String tag = "waystation-test:" + ProcessHandle.current().pid();
            Commands.run(
                    "env",
                    "JAVA_HOME=" + Project.JAVA_HOME,
                    Project.ROOT.resolve("bin/image").toString(),
                    tag);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(tag)));
            product = tag;
        }
        return product;
    }

    /** The same with the test classes and a few tools, run as root so that a test can change its routes. */
    static synchronized String name() throws IOException {
        if (withTools == null) {
            withTools = new ImageFromDockerfile()
                    .withFileFromPath("tools", gatherTools())
                    .withFileFromPath("tests", Project.TEST_CLASSES)
                    .withFileFromString("Dockerfile", """
                            FROM %s
                            COPY tools /
                            COPY tests /tests
                            USER 0
                            ENV WAYSTATION_ADMIN_PORT=""
                            HEALTHCHECK NONE
                            ENTRYPOINT []
                            """.formatted(product()))
                    .get();
        }
        return withTools;
    }

    static Optional<Path> find(String tool) {
        return Stream.of("/usr/bin", "/usr/sbin", "/bin", "/sbin")
                .map(folder -> Path.of(folder, tool))
                .filter(Files::isExecutable)
                .findFirst();
    }

    private static Path gatherTools() throws IOException {
        Path root = Files.createTempDirectory(Project.TEST_CLASSES.getParent(), "image");
        List<String> ldd = new ArrayList<>(List.of("ldd"));
        for (String tool : TOOLS) {
            Path program = find(tool).orElseThrow();
            copy(program, root.resolve("bin").resolve(tool));
            ldd.add(program.toString());
        }
        List<Path> libraries = LIBRARY.matcher(Commands.run(ldd.toArray(String[]::new)))
                .results()
                .map(MatchResult::group)
                .distinct()
                .map(Path::of)
                .toList();
        for (Path library : libraries) {
            copy(library, root.resolve(library.getRoot().relativize(library)));
        }
        return root;
    }

    private static void copy(Path from, Path to) throws IOException {
        Files.createDirectories(to.getParent());
        Files.copy(from, to);
    }

    private static void remove(String tag) {
        try {
            Commands.run("docker", "rmi", "--force", tag);
        } catch (IOException e) {
            System.err.println(e.getMessage());
        }
    }
}
