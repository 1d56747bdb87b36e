package dev.waystation.it.containers;

import dev.waystation.it.support.Commands;
import dev.waystation.it.support.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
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
                    .withFileFromPath(
                            "tools",
                            gather(TOOLS.stream()
                                    .map(tool -> find(tool).orElseThrow())
                                    .toList()))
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

    /** Debian's PostgreSQL, with as much of the official image's behaviour as deploy/compose.yaml relies on. */
    static String postgres() throws IOException {
        Path home;
        try (Stream<Path> versions = Files.list(Path.of("/usr/lib/postgresql"))) {
            home = versions.max(Comparator.naturalOrder()).orElseThrow();
        }
        Path root = gather(List.of(
                find("sh").orElseThrow(),
                home.resolve("bin/initdb"),
                home.resolve("bin/postgres"),
                home.resolve("bin/pg_isready")));
        Commands.run(
                "cp",
                "-rL",
                "--parents",
                home.toString(),
                "/usr/share/postgresql/" + home.getFileName(),
                root.toString());
        Files.createDirectories(root.resolve("usr/share/zoneinfo"));
        return new ImageFromDockerfile()
                .withFileFromPath("root", root)
                .withFileFromString("passwd", "postgres:x:999:999::/:/bin/sh\n")
                .withFileFromString("start", """
                        set -e
                        echo "$POSTGRES_PASSWORD" >password
                        initdb --pgdata cluster --username "$POSTGRES_USER" --pwfile password --no-locale --no-sync
                        echo "CREATE DATABASE $POSTGRES_USER" | postgres --single -D cluster postgres
                        echo 'host all all all scram-sha-256' >cluster/pg_hba.conf
                        exec postgres -D cluster -h '*' -k ''
                        """)
                .withFileFromString("Dockerfile", """
                        FROM scratch
                        COPY root /
                        COPY passwd /etc/
                        COPY --chown=999:999 start /var/lib/postgresql/data/
                        USER 999
                        WORKDIR /var/lib/postgresql/data
                        ENV PATH=%s/bin
                        CMD ["/bin/sh", "start"]
                        """.formatted(home))
                .get();
    }

    static Optional<Path> find(String tool) {
        return Stream.of("/usr/bin", "/usr/sbin", "/bin", "/sbin")
                .map(folder -> Path.of(folder, tool))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** A root folder with these programs in /bin, and the libraries that they need. */
    private static Path gather(List<Path> programs) throws IOException {
        Path root = Files.createTempDirectory(Project.TEST_CLASSES.getParent(), "image");
        List<String> ldd = new ArrayList<>(List.of("ldd"));
        for (Path program : programs) {
            copy(program, root.resolve("bin").resolve(program.getFileName()));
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
