package dev.waystation.cli.serve;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.waystation.router.service.Router;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class DatagramOptionsTest {
    @ParameterizedTest
    @ValueSource(strings = {"play.example:47801", "[2001:db8::7]:9", ":47811"})
    void takesAPublicAddressInEachForm(String address) {
        assertThatNoException().isThrownBy(() -> apply("--udp-public-address " + address));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --udp-public-address play.example    | write it as
            --udp-public-address 2001:db8::7     | write it as
            --udp-public-address a/b:1           | use a host name
            --udp-public-address :65536          | from 1 to 65535
            --no-udp --udp-port 9                | no effect with --no-udp
            """)
    void aMistakeIsExplained(String flags, String explanation) {
        assertThatIllegalArgumentException().isThrownBy(() -> apply(flags)).withMessageContaining(explanation);
    }

    private static void apply(String flags) {
        CommandLine.populateCommand(new DatagramOptions(), flags.split(" ")).applyTo(Router.onLoopback());
    }
}
