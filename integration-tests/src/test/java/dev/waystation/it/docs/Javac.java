package dev.waystation.it.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.support.Project;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

final class Javac {
    private Javac() {}

    /** Compiles the sources in a folder against the product, and leaves their classes beside them. */
    static void assertCompiles(Path folder) throws IOException {
        Stream<String> options = Stream.of("-proc:none", "-encoding", "UTF-8", "-cp", Project.CLASS_PATH);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        try (Stream<Path> files = Files.list(folder)) {
            Stream<String> sources = files.map(Path::toString).filter(name -> name.endsWith(".java"));
            String[] arguments = Stream.concat(options, sources).toArray(String[]::new);
            int status = ToolProvider.getSystemJavaCompiler().run(null, null, errors, arguments);
            assertThat(status).as(errors.toString(UTF_8)).isZero();
        }
    }
}
