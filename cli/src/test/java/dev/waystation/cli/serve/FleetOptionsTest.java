package dev.waystation.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.cli.Run;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class FleetOptionsTest {
    private static final String DATABASE = "jdbc:postgresql://127.0.0.1/games?user=ada&password=hunter2";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            eu1                     | eu1:5000
            eu1:47800               | eu1:47800
            ::1                     | [::1]:5000
            [::1]:7                 | [::1]:7
            tls://eu1               | tls://eu1:5000
            eu1 , tls://eu1:7       | eu1:5000 or tls://eu1:7
            eu1:7 , wss://eu1/game  | eu1:7 or wss://eu1:443/game
            """)
    void aPortThatIsLeftOutIsTheRoutersOwn(String given, String published) {
        FleetOptions options =
                CommandLine.populateCommand(new FleetOptions(), "--database", DATABASE, "--public-address", given);

        assertThat(options.announcement(5000)).contains("Its fleet sends players to " + published + ".");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --database #                                                  | set public-address
            --public-address a,b,c,d,e,f,g,h,i                            | up to 8 public addresses
            --database # --public-address 0.0.0.0:47800                   | leads nowhere
            --database # --public-address [::]                            | leads nowhere
            --database # --public-address eu1:http                        | is not a router address
            --database # --public-address eu1 --port 0                    | needs a port
            --database # --public-address a,b,c,d,e,f,g,h,i               | give it 1 to 8
            --database mysql://ada:hunter2@db/games --public-address a    | must look like jdbc:postgresql://
            """)
    void aMistakeIsExplainedWithoutThePassword(String flags, String explanation) throws Exception {
        Run run = new Run(("serve --check-config " + flags.replace("#", DATABASE)).split(" ")).exitsWith(2);

        assertThat(run.err()).contains(explanation).doesNotContain("hunter2");
    }

    @Test
    void checkConfigHidesThePassword() throws Exception {
        var variables = Map.of("WAYSTATION_DATABASE", DATABASE, "WAYSTATION_PUBLIC_ADDRESS", "eu1, ws://eu1:8080");

        assertThat(new Run(variables, "serve", "--check-config").exitsWith(0).out())
                .contains("127.0.0.1/games?user=ada", "public-address = [\"eu1\", \"ws://eu1:8080\"]")
                .doesNotContain("hunter2");
    }
}
