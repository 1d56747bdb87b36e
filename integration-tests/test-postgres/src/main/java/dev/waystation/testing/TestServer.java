package dev.waystation.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A running server for one test alone, which may therefore stop it. Closing it deletes its data. */
public final class TestServer implements AutoCloseable {
    /** Maven runs the tests in their module's folder. */
    private static final Path SCRIPT = Path.of("../.ci/postgres").toAbsolutePath();

    private final Path folder;
    private final String url;

    /** Skips or fails the test as {@link TestSchema} does. */
    public TestServer() throws IOException {
        TestSchema.requireServer();
        folder = Files.createTempDirectory("waystation-postgres");
        url = control("start");
    }

    /** The JDBC URL, which outlasts a restart. */
    public String url() {
        return url;
    }

    public void start() throws IOException {
        control("start");
    }

    public void stop() throws IOException {
        control("stop");
    }

    @Override
    public void close() throws IOException {
        stop();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private String control(String verb) throws IOException {
        Path output = Files.createTempFile("waystation-postgres", ".txt");
        try {
            Process script = new ProcessBuilder(SCRIPT.toString(), verb, folder.toString())
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.to(output.toFile()))
                    .start();
            int status = script.onExit().join().exitValue();
            String said = Files.readString(output, UTF_8).strip();
            if (status != 0) {
                throw new IOException("PostgreSQL did not " + verb + ": " + said);
            }
            return said.substring(said.lastIndexOf('\n') + 1);
        } finally {
            Files.delete(output);
        }
    }
}
