package dev.waystation.router.jwt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.KeyConverter;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import dev.waystation.files.internal.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Key;
import java.text.ParseException;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;

/** A login service's public keys. The file is read for each token, which costs less than the signature's check. */
final class JwksFile {
    static final Set<JWSAlgorithm> ALGORITHMS = new JWSAlgorithm.Family(
            JWSAlgorithm.RS256,
            JWSAlgorithm.RS384,
            JWSAlgorithm.RS512,
            JWSAlgorithm.PS256,
            JWSAlgorithm.PS384,
            JWSAlgorithm.PS512,
            JWSAlgorithm.ES256,
            JWSAlgorithm.ES384,
            JWSAlgorithm.ES512);

    private static final Set<Curve> CURVES = Set.of(Curve.P_256, Curve.P_384, Curve.P_521);
    private static final int MIN_RSA_BITS = 2048;
    private static final int MAX_KIB = 256;

    private final Path file;
    private final Logger log;

    @GuardedBy("this")
    private String text;

    @GuardedBy("this")
    private List<JWK> keys;

    /** The last one that was logged, so that a broken file is not logged for every token. */
    @GuardedBy("this")
    private String problem = "";

    JwksFile(Path file, Logger log) throws IOException {
        this.file = file;
        this.log = log;
        this.text = read();
        this.keys = parse(text);
        if (keys.isEmpty()) {
            throw unusable(
                    "it has no signing key of RSA with " + MIN_RSA_BITS + " bits or more, P-256, P-384 or P-521");
        }
    }

    /** Those that fit the header's algorithm, and its key id if it has one. */
    synchronized List<Key> keysFor(JWSHeader header) {
        reload();
        JWKMatcher matcher = JWKMatcher.forJWSHeader(header);
        return KeyConverter.toJavaKeys(keys.stream()
                .filter(matcher::matches)
                .filter(key -> !(key instanceof ECKey ec)
                        || Curve.forJWSAlgorithm(header.getAlgorithm()).contains(ec.getCurve()))
                .toList());
    }

    /** A well-formed file without keys is taken too, since that is how an operator revokes the last one. */
    @GuardedBy("this")
    private void reload() {
        try {
            String latest = read();
            if (!latest.equals(text)) {
                keys = parse(latest);
                text = latest;
                log.info("Reloaded {}; keys for tokens: {}", file, keys.size());
            }
            problem = "";
        } catch (IOException e) {
            if (!problem.equals(e.getMessage())) {
                problem = String.valueOf(e.getMessage());
                log.warn("The keys for tokens stay as they were: {}", problem);
            }
        }
    }

    private String read() throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_KIB << 10);
            if (in.read() >= 0) {
                throw new IOException("it is over " + MAX_KIB + " KiB");
            }
            return new String(bytes, UTF_8);
        } catch (IOException e) {
            throw unusable(PrivateFiles.explain(e));
        }
    }

    private List<JWK> parse(String json) throws IOException {
        try {
            return JWKSet.parse(json).toPublicJWKSet().getKeys().stream()
                    .filter(JwksFile::isUsable)
                    .toList();
        } catch (ParseException | RuntimeException e) { // The library lets a null in the JSON through as the latter.
            throw unusable("it is not a JSON Web Key Set, {\"keys\": [...]}, in UTF-8"
                    + (e instanceof ParseException ? " (" + e.getMessage() + ")" : ""));
        }
    }

    private static boolean isUsable(JWK key) {
        return !KeyUse.ENCRYPTION.equals(key.getKeyUse())
                && (key instanceof ECKey ec
                        ? CURVES.contains(ec.getCurve())
                        : key instanceof RSAKey && key.size() >= MIN_RSA_BITS);
    }

    private IOException unusable(String why) {
        return new IOException("cannot use the JWKS file " + file + ": " + why);
    }
}
