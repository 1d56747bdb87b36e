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

/**
 * The one image of these tests, made from this machine's files so that nothing is pulled: a Java runtime, the packaged JAR,
 * the test classes, and a few tools. It is removed when the tests end.
 */
final class Image {
    static final String JAVA = "/jre/bin/java";
    static final String JAR = "/waystation.jar";
    static final String CLASS_PATH = JAR + ":/tests";

    private static final String MODULES = "java.base,java.logging,java.management,jdk.net,jdk.unsupported";
    private static final List<String> TOOLS = List.of("cat", "ip", "sleep");
    private static final Pattern LIBRARY = Pattern.compile("(?<=\\s)/\\S+(?= \\(0x)");

    private static @Nullable String name;

    private Image() {}

    static synchronized String name() throws IOException {
        if (name == null) {
            Path root = Files.createTempDirectory(Project.TEST_CLASSES.getParent(), "image");
            layOut(root);
            name = new ImageFromDockerfile()
                    .withFileFromPath("root", root)
                    .withFileFromPath("waystation.jar", Project.JAR)
                    .withFileFromPath("tests", Project.TEST_CLASSES)
                    .withFileFromString("Dockerfile", """
                            FROM scratch
                            COPY root /
                            COPY waystation.jar /
                            COPY tests /tests
                            """)
                    .get();
        }
        return name;
    }

    static Optional<Path> find(String tool) {
        return Stream.of("/usr/bin", "/usr/sbin", "/bin", "/sbin")
                .map(folder -> Path.of(folder, tool))
                .filter(Files::isExecutable)
                .findFirst();
    }

    private static void layOut(Path root) throws IOException {
        Path runtime = root.resolve("jre");
        Commands.run(jlink(), "--add-modules", MODULES, "--output", runtime.toString());
        Files.createDirectories(root.resolve("tmp")); // Netty unpacks its native transport there.

        List<String> ldd = new ArrayList<>(List.of("ldd"));
        for (String binary : List.of("bin/java", "lib/server/libjvm.so", "lib/libzip.so", "lib/libnio.so")) {
            ldd.add(runtime.resolve(binary).toString());
        }
        for (String tool : TOOLS) {
            Path program = find(tool).orElseThrow();
            copy(program, root.resolve("bin").resolve(tool));
            ldd.add(program.toString());
        }
        List<Path> libraries = new ArrayList<>(LIBRARY.matcher(Commands.run(ldd.toArray(String[]::new)))
                .results()
                .map(MatchResult::group)
                .distinct()
                .map(Path::of)
                .filter(library -> !library.startsWith(root))
                .toList());
        libraries.addAll(companionsOfLibc(libraries));
        for (Path library : libraries) {
            copy(library, root.resolve(library.getRoot().relativize(library)));
        }
    }

    /** Not every JDK can link a runtime, so the variable CONTAINER_JDK may name another. */
    private static String jlink() {
        String other = System.getenv("CONTAINER_JDK");
        return other == null ? Commands.jdkTool("jlink") : other + "/bin/jlink";
    }

    /** Netty's native transport links these. Without them it would quietly fall back to NIO. */
    private static List<Path> companionsOfLibc(List<Path> libraries) {
        return libraries.stream()
                .filter(library -> library.endsWith("libc.so.6"))
                .flatMap(libc ->
                        Stream.of("librt.so.1", "libdl.so.2", "libpthread.so.0").map(libc::resolveSibling))
                .filter(library -> Files.exists(library) && !libraries.contains(library))
                .toList();
    }

    private static void copy(Path from, Path to) throws IOException {
        Files.createDirectories(to.getParent());
        Files.copy(from, to);
    }
}
