package dev.waystation.it.home;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.cli.Waystation;
import dev.waystation.it.support.Commands;
import dev.waystation.it.support.Namespace;
import dev.waystation.it.support.Project;
import dev.waystation.router.service.Router;
import java.io.IOException;
import java.net.InetAddress;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("ci")
class NoNetworkTest {
    @Test
    void aSearchFindsEveryRouterOfAComputerThatHasOnlyLoopback() throws IOException {
        try (Namespace computer = new Namespace()) {
            String found = Commands.run(new ProcessBuilder(computer.command(
                    Commands.jdkTool("java"), "-cp", Project.CLASS_PATH, ThreeRoutersAndASearch.class.getName())));

            assertThat(found).contains("Ada's", "Ben's", "Cleo's");
        }
    }

    static final class ThreeRoutersAndASearch {
        private ThreeRoutersAndASearch() {}

        public static void main(String[] arguments) throws IOException {
            Router.onLan().port(0).name("Ada's").start();
            Router.onLan().port(0).name("Ben's").start();
            Router.onLan()
                    .port(0)
                    .name("Cleo's")
                    .host(InetAddress.getLoopbackAddress())
                    .start();
            Waystation.main(new String[] {"browse", "--json"});
        }
    }
}
