package dev.waystation.examples.orbits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

@Timeout(60)
class MainTest {
    private final ByteArrayOutputStream errors = new ByteArrayOutputStream();

    @TempDir
    Path folder;

    @Test
    void aDamagedSaveStopsTheGameAndStaysAsItIs() throws IOException {
        Path save = Files.createDirectory(folder.resolve("alone")).resolve("Ada.save");
        Files.writeString(save, "what is left of a long campaign");

        assertThat(run("--name=Ada")).isEqualTo(1);

        assertThat(errors.toString(UTF_8)).contains(save.toString(), "left as it is");
        assertThat(save).hasContent("what is left of a long campaign");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --name=                                  | --name needs 1 to 24 characters
            --host --join=x                          | only one of --host and --join
            --port=1                                 | need --host
            --company=7                              | --company is 7; use 0 to 6
            --join=K7QM                              | an invite link looks like
            --join=waystation://127.0.0.1:1/K7QM-2XWD | does not name a relay
            """)
    void aMistakeIsNamedBeforeAnythingIsWritten(String arguments, String words) {
        assertThat(run(arguments.split(" "))).isEqualTo(2);

        assertThat(errors.toString(UTF_8)).contains(words);
        assertThat(folder).isEmptyDirectory();
    }

    private int run(String... arguments) {
        PrintStream usual = System.err;
        System.setErr(new PrintStream(errors, true, UTF_8));
        try {
            return new CommandLine(new Main())
                    .execute(Stream.concat(Stream.of("--bot", "--folder=" + folder), Stream.of(arguments))
                            .toArray(String[]::new));
        } finally {
            System.setErr(usual);
        }
    }
}
