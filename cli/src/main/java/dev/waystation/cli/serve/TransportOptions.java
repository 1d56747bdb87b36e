package dev.waystation.cli.serve;

import dev.waystation.cli.config.Converters;
import dev.waystation.router.core.AddressRange;
import dev.waystation.router.service.RouterConfig;
import dev.waystation.router.service.TlsIdentity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The settings of {@code serve} for TLS, WebSocket and balancers. */
final class TransportOptions {
    @Option(
            names = "--tls-cert",
            order = 20,
            paramLabel = "FILE",
            description = "Also offer TLS, on the same ports, with this PEM certificate chain. Renewals are picked up.")
    @Nullable
    Path certificate;

    @Option(
            names = "--tls-key",
            order = 21,
            paramLabel = "FILE",
            description = "The certificate's PEM key. Default: the file of --tls-cert.")
    @Nullable
    Path key;

    @Option(
            names = "--tls-self-signed",
            order = 22,
            paramLabel = "FILE",
            description =
                    "Offer TLS without a domain: make a certificate for players to pin, and keep it in this file.")
    @Nullable
    Path selfSigned;

    @Option(names = "--tls-only", order = 23, description = "Refuse clients without TLS, and so every orion2re client.")
    boolean tlsOnly;

    @Option(
            names = "--ws-port",
            order = 24,
            paramLabel = "PORT",
            converter = Converters.Port.class,
            description = "Also take WebSockets, on this TCP port; 0 picks a free one.")
    @Nullable
    Integer webSocketPort;

    @Option(
            names = "--ws-origin",
            order = 25,
            paramLabel = "ORIGIN",
            split = ",",
            description = "The web pages that may connect, such as https://play.example; * for all."
                    + " Default: those of the router's own host, and of localhost.")
    List<String> origins = new ArrayList<>();

    @Option(
            names = "--trusted-proxy",
            order = 26,
            paramLabel = "RANGE",
            split = ",",
            converter = Converters.Range.class,
            description = "Balancers, such as 10.0.0.0/8, that start each connection with a PROXY header.")
    List<AddressRange> trustedProxies = new ArrayList<>();

    @Option(
            names = "--trusted-http-proxy",
            order = 27,
            paramLabel = "RANGE",
            split = ",",
            converter = Converters.Range.class,
            description = "HTTP proxies, such as 127.0.0.1, whose X-Forwarded-For names the player on --ws-port.")
    List<AddressRange> trustedHttpProxies = new ArrayList<>();

    @Option(
            names = "--map-port",
            order = 28,
            description = "At home: have the gateway forward --port from the internet, by NAT-PMP or UPnP.")
    boolean mapPort;

    @Mixin
    DatagramOptions datagrams = new DatagramOptions();

    /** Reads the certificate to check it, but makes none. */
    RouterConfig applyTo(RouterConfig config) throws IOException {
        if (webSocketPort == null && !origins.isEmpty()) {
            throw new IllegalArgumentException("--ws-origin has no effect without --ws-port");
        }
        if (webSocketPort == null && !trustedHttpProxies.isEmpty()) {
            throw new IllegalArgumentException("--trusted-http-proxy has no effect without --ws-port");
        }
        RouterConfig result = datagrams
                .applyTo(config)
                .tlsOnly(tlsOnly)
                .allowedOrigins(origins)
                .trustedProxies(trustedProxies)
                .trustedHttpProxies(trustedHttpProxies);
        result = webSocketPort == null ? result : result.webSocketPort(webSocketPort);
        TlsIdentity identity = identity();
        if (identity == null) {
            return result;
        }
        if (selfSigned == null || Files.exists(selfSigned)) {
            identity.check();
        }
        return result.tls(identity);
    }

    /** Whether to announce IP addresses with a pin. That of a certificate from an authority lasts only until its renewal. */
    boolean isPinned() {
        return selfSigned != null || tlsOnly;
    }

    private @Nullable TlsIdentity identity() {
        if (selfSigned != null && (certificate != null || key != null)) {
            throw new IllegalArgumentException("use either --tls-self-signed, or --tls-cert and --tls-key");
        } else if (selfSigned != null) {
            return TlsIdentity.selfSigned(selfSigned);
        } else if (certificate != null) {
            return TlsIdentity.files(certificate, key == null ? certificate : key);
        } else if (key != null) {
            throw new IllegalArgumentException("--tls-key needs its certificate; add --tls-cert");
        } else if (tlsOnly) {
            throw new IllegalArgumentException("--tls-only needs a certificate; add --tls-cert or --tls-self-signed");
        }
        return null;
    }
}
