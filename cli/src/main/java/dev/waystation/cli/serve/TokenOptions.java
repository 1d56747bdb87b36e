package dev.waystation.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waystation.cli.config.Secret;
import dev.waystation.cli.terminal.UsageException;
import dev.waystation.router.jwt.JwtVerifier;
import dev.waystation.router.service.RouterConfig;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which tokens of a login service the router requires. */
final class TokenOptions {
    @Secret
    @Option(
            names = "--jwt-secret",
            order = 63,
            paramLabel = "SECRET",
            description = "Seat only players who have a JWT that is signed with this secret, of 32 bytes or more.")
    @Nullable
    String secret;

    @Option(
            names = "--jwt-keys",
            order = 63,
            paramLabel = "FILE",
            description = "The same for the public keys in this JWKS file, which is read again when it changes.")
    @Nullable
    Path keys;

    @Option(names = "--jwt-issuer", order = 64, paramLabel = "TEXT", description = "The iss that a JWT must have.")
    @Nullable
    String issuer;

    @Option(names = "--jwt-audience", order = 64, paramLabel = "TEXT", description = "The aud that a JWT must have.")
    @Nullable
    String audience;

    RouterConfig applyTo(RouterConfig config) throws IOException {
        if (secret == null && keys == null && issuer == null && audience == null) {
            return config;
        }
        if (issuer != null && audience != null) {
            if (secret != null && keys == null) {
                return config.requireTokens(JwtVerifier.withSecret(secret.getBytes(UTF_8), issuer, audience));
            } else if (keys != null && secret == null) {
                return config.requireTokens(JwtVerifier.withKeys(keys, issuer, audience));
            }
        }
        throw new UsageException("tokens need jwt-issuer, jwt-audience, and either jwt-secret or jwt-keys");
    }
}
