package dev.waystation.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.core.Limit;
import dev.waystation.router.service.Router;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WaystationTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            serv                                     | did you mean serve?
            serve --prot 1                           | did you mean --port?
            serve --port                             | Missing required parameter
            serve --port 65536                       | '65536' is not a port
            serve --port -1                          | '-1' is not a port
            serve --port 0 router                    | 'router'
            serve --host 127.1                       | is not an IP address
            serve --host 1:2                         | is not an IP address
            serve --memory lots                      | 'lots' is not a size
            serve --linger 30                        | a time with a unit
            serve --no-signal-handlers --sessions 0  | sessions is 0; use 1 to
            serve --no-signal-handlers --backlog 1m  | backlog (1 MiB) cannot hold
            browse --router 127.0.0.1:x              | use host, host:port
            ping -c 0                                | from 1 to
            ping --timeout 0s                        | use 1ms to 24h
            chat --router ::1 --create --join        | choose one way in
            chat --router ::1 --seats 70000          | cannot have 70000 seats
            """)
    void aMistakeIsOneLineAndStatusTwo(String arguments, String explanation) throws Exception {
        Run run = new Run(arguments.split(" ")).exitsWith(2);

        assertThat(run.err()).startsWith("waystation").contains(explanation).hasLineCount(1);
        assertThat(run.out()).isEmpty();
    }

    @Test
    void aTakenPortIsStatusOne() throws Exception {
        try (Router other = Router.onLoopback().start()) {
            Run run = new Run("serve", "--no-signal-handlers", "--host", "127.0.0.1", "--port", "" + other.port());

            assertThat(run.exitsWith(1).err())
                    .contains("port " + other.port() + " is in use")
                    .hasLineCount(1);
        }
    }

    @Test
    void helpAndCompletionKnowEveryLimit() throws Exception {
        String help = new Run("serve", "-h").exitsWith(0).out();
        String completion = new Run("completion").exitsWith(0).out();

        for (Limit limit : Limit.values()) {
            assertThat(help).contains("--" + limit.key() + "=");
            assertThat(completion).contains("--" + limit.key());
        }
        assertThat(help).contains("256MiB", "Examples:");
    }

    @Test
    void withoutACommandItListsThem() throws Exception {
        assertThat(new Run().exitsWith(2).err()).contains("serve", "browse", "ping", "chat");
    }
}
