package dev.waystation.cli.serve;

import dev.waystation.cli.config.Converters;
import dev.waystation.protocol.Printable;
import dev.waystation.router.service.RouterConfig;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The settings of {@code serve} for the datagram lane. */
final class DatagramOptions {
    private static final Pattern ADDRESS = Pattern.compile("(?:\\[(.+)]|([^:]*)):(\\d{1,5})");

    @Option(
            names = "--udp-port",
            order = 29,
            paramLabel = "PORT",
            converter = Converters.Port.class,
            description =
                    "The UDP port for real-time games; 0 picks a free one. Default: --port plus one, if that is free.")
    @Nullable
    Integer port;

    @Option(
            names = "--udp-public-address",
            order = 29,
            paramLabel = "HOST:PORT",
            description = "Where players reach that port, if not at the address that they dial. HOST may be left out.")
    @Nullable
    String publicAddress;

    @Option(names = "--no-udp", order = 29, description = "Open no such port. Those games then use TCP alone.")
    boolean off;

    RouterConfig applyTo(RouterConfig config) {
        if (off && (port != null || publicAddress != null)) {
            throw new IllegalArgumentException("--udp-port and --udp-public-address have no effect with --no-udp");
        }
        RouterConfig result = port == null ? config.udp(!off) : config.udpPort(port);
        if (publicAddress == null) {
            return result;
        }
        Matcher parts = ADDRESS.matcher(publicAddress);
        if (!parts.matches()) {
            throw new IllegalArgumentException("--udp-public-address is " + Printable.escape(publicAddress)
                    + "; write it as play.example:47801, [2001:db8::7]:47801 or :47801");
        }
        return result.udpPublicAddress(
                Objects.requireNonNullElse(parts.group(1), parts.group(2)), Integer.parseInt(parts.group(3)));
    }
}
