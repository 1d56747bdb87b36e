package dev.waystation.cli.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.cli.Run;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationTest {
    @TempDir
    Path folder;

    @Test
    void aFlagBeatsAVariableWhichBeatsTheFile() throws Exception {
        Path file = write("port = 1\nname = 'File'\nlinger = '2 minutes'\ndiscovery = true\nlog-level = 'error'");
        var variables = Map.of(
                "WAYSTATION_CONFIG", file.toString(),
                "WAYSTATION_PORT", "2",
                "WAYSTATION_NAME", "--port\r",
                "WAYSTATION_LINGER", "",
                "WAYSTATION_VERBOSE", "yes");

        assertThat(check(variables, "--port", "4", "--port", "3", "--no-discovery", "--memory", "1g"))
                .contains(
                        "port = 3 # --port",
                        "name = \"--port\" # WAYSTATION_NAME",
                        "linger = \"120 s\" # " + file + " line 3",
                        "discovery = false # --no-discovery",
                        "log-level = \"debug\" # WAYSTATION_VERBOSE",
                        "backlog = \"256 MiB\" # default",
                        "# host is not set");
    }

    @Test
    void whatCheckConfigPrintsIsAFileThatSaysTheSame() throws Exception {
        List<String> printed = check(Map.of(), "--name", "\"Zoë\"\n\\ 42", "--router-id", "7", "--host", "::1");

        List<String> again =
                check(Map.of(), "--config", write(String.join("\n", printed)).toString());

        assertThat(withoutOrigins(again)).isEqualTo(withoutOrigins(printed));
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, true", "UTF-16LE, true", "UTF-16BE, true", "UTF-16LE, false", "UTF-16BE, false"})
    void readsAFileAsEditorsSaveIt(Charset charset, boolean marked) throws Exception {
        String text = (marked ? "\uFEFF" : "") + "name = \"Zoë 🚀\"\r\n\r\nmemory = \"100\u00A0MB\" # plenty\r\n";
        Path file = Files.writeString(folder.resolve("router.toml"), text, charset);

        assertThat(withoutOrigins(check(Map.of(), "--config", file.toString())))
                .contains("name = \"Zoë 🚀\"", "memory = \"100000000 B\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            prot = 1                  | line 2: unknown key 'prot'; did you mean port?
            hello_timeout = "1s"      | did you mean hello-timeout?
            max-connections = 5       | did you mean connections?
            colour = 1                | unknown key 'colour'; the keys are the flags
            [log]~level = "info"      | line 2: 'log' is a table, and this file has none; did you mean log-level?
            linger = 30s              | line 2: put the value of linger in straight quotes
            linger = 30               | line 2: linger: '30' is not a time with a unit
            port = 70000              | line 2: port: '70000' is not a port
            sessions = 0              | line 2: sessions: sessions is 0; use 1 to
            access-key = ""           | line 2: access-key: the access key is empty
            log-level = "warning"     | did you mean warn?
            discovery = "maybe"       | line 2: discovery: use true or false
            discovery = True          | line 2: discovery must be true or false
            name = 1.10               | line 2: name is text; put it in quotes
            name = ["a", "b"]         | line 2: name takes one value
            name = "C:\\Users"        | line 2: put the value of name in single quotes
            name: "a"                 | line 2: write name = in place of name:
            name =~linger = "1s"      | line 2: name has no value
            name = "a"~name = "b"~~   | line 3: name is set on line 2 already
            name = "a                 | line 2: this is not TOML
            name = "Zoë"              | line 2: this is not UTF-8 text
            """)
    void aMistakeNamesTheFileTheKeyAndTheLikelyIntention(String lines, String explanation) throws Exception {
        Path file = Files.writeString(folder.resolve("router.toml"), "# Ours\n" + lines.replace('~', '\n'), ISO_8859_1);

        Run run = new Run("serve", "--check-config", "--port", "1", "--config", file.toString()).exitsWith(2);

        assertThat(run.err()).contains(file.toString(), explanation).hasLineCount(1);
        assertThat(run.out()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            access-key = sesame         | put the value of access-key in straight quotes
            access-key = “sesame”       | put the value of access-key in straight quotes
            access-key = "🚀🚀\\sesame" | put the value of access-key in single quotes
            access-key =\u00A0"sesame"  | a space that is not a plain one
            access-key = "a" sesame     | this is not TOML
            open sesame                 | this is not TOML
            """)
    void aSyntaxErrorQuotesNothingOfAValue(String line, String explanation) throws Exception {
        Run run = new Run("serve", "--check-config", "--config", write(line).toString()).exitsWith(2);
        assertThat(run.err()).contains("line 1: ", explanation).doesNotContain("sesame");
    }

    @Test
    void aWrongVariableIsAMistakeAndAnUnknownOneAWarning() throws Exception {
        assertThat(new Run(Map.of("WAYSTATION_MEMORY", "lots"), "serve")
                        .exitsWith(2)
                        .err())
                .contains("WAYSTATION_MEMORY: memory: 'lots' is not a size");
        assertThat(new Run(Map.of("WAYSTATION_MEMROY", "1g"), "serve", "--check-config")
                        .exitsWith(0)
                        .err())
                .contains("WAYSTATION_MEMROY is not a setting", "did you mean WAYSTATION_MEMORY?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            admin-port = 47800                | 2 | port and admin-port are both 47800
            ws-port = 80~admin-port = 80      | 2 | ws-port and admin-port are both 80
            admin-host = "0.0.0.0"            | 2 | set admin-token too
            state = "missing/state"           | 1 | its folder does not exist
            state = "."                       | 1 | it is a folder
            """)
    void checkConfigFindsWhatWouldFailTheStart(String lines, int status, String explanation) throws Exception {
        Path file = write(lines.replace('~', '\n'));

        Run run = new Run("serve", "--check-config", "--config", file.toString()).exitsWith(status);

        assertThat(run.err()).contains(explanation).hasLineCount(1);
    }

    @Test
    void checkConfigHidesSecrets() throws Exception {
        Path file = write("access-key = 'open sesame'");

        List<String> printed = check(Map.of("WAYSTATION_ADMIN_TOKEN", "sesame-0123456789"), "--config=" + file);

        assertThat(printed)
                .contains("# admin-token = \"(hidden)\" # WAYSTATION_ADMIN_TOKEN")
                .noneMatch(line -> line.contains("sesame"));
    }

    @Test
    void theFileThatIsShippedIsValid() throws Exception {
        assertThat(withoutOrigins(check(Map.of(), "--config", "../deploy/waystation.toml")))
                .contains("admin-host = \"127.0.0.1\"", "drain-timeout = \"2 h\"");
    }

    private static List<String> check(Map<String, String> variables, String... flags) throws Exception {
        String[] arguments = Stream.concat(Stream.of("serve", "--check-config"), Stream.of(flags))
                .toArray(String[]::new);
        return new Run(variables, arguments)
                .exitsWith(0)
                .out()
                .lines()
                .map(line -> line.replaceAll(" +# ", " # "))
                .toList();
    }

    private static List<String> withoutOrigins(List<String> lines) {
        return lines.stream().map(line -> line.replaceFirst(" # .*", "")).toList();
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("router.toml"), text);
    }
}
