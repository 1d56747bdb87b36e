package dev.waystation.router.jwt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.factories.DefaultJWSVerifierFactory;
import com.nimbusds.jose.proc.JWSVerifierFactory;
import com.nimbusds.jwt.JWT;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.JWTParser;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.util.DateUtils;
import dev.waystation.router.core.TokenVerifier;
import java.io.IOException;
import java.nio.file.Path;
import java.security.Key;
import java.text.ParseException;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import javax.crypto.spec.SecretKeySpec;
import org.slf4j.LoggerFactory;

/**
 * Accepts a JSON Web Token that the game's login service has signed, that names its issuer, this audience and a subject,
 * and that has an expiry which has not passed. Safe from any thread.
 *
 * <pre>{@code
 * Router.onLan().requireTokens(JwtVerifier.withKeys(Path.of("jwks.json"), "https://login.example", "chess")).start();
 * }</pre>
 */
public final class JwtVerifier implements TokenVerifier {
    private static final int MIN_SECRET_BYTES = 32;
    private static final int MAX_SUBJECT_BYTES = 250;
    private static final int CLOCK_SKEW_SECONDS = 30;

    private final JWSVerifierFactory verifiers = new DefaultJWSVerifierFactory();
    private final Set<JWSAlgorithm> algorithms;
    private final Function<JWSHeader, List<Key>> keys;
    private final String issuer;
    private final String audience;

    private JwtVerifier(
            Set<JWSAlgorithm> algorithms, Function<JWSHeader, List<Key>> keys, String issuer, String audience) {
        if (issuer.isBlank() || audience.isBlank()) {
            throw new IllegalArgumentException("the issuer and the audience of tokens cannot be empty");
        }
        this.algorithms = algorithms;
        this.keys = keys;
        this.issuer = issuer;
        this.audience = audience;
    }

    /**
     * For a login service that signs with a shared secret: HS256, and HS384 or HS512 if the secret has 48 or 64 bytes.
     *
     * @throws IllegalArgumentException if the secret has under 32 bytes, or the issuer or the audience is empty
     */
    public static JwtVerifier withSecret(byte[] secret, String issuer, String audience) {
        if (secret.length < MIN_SECRET_BYTES) {
            throw new IllegalArgumentException("the secret for tokens has " + secret.length
                    + " bytes, so it could be guessed from any token; use at least " + MIN_SECRET_BYTES);
        }
        List<Key> key = List.of(new SecretKeySpec(secret, "HMAC"));
        return new JwtVerifier(
                MACSigner.getCompatibleAlgorithms(secret.length * Byte.SIZE), header -> key, issuer, audience);
    }

    /**
     * For a login service that signs with RSA or ECDSA, and whose public keys are in this JWKS file. A change to the file
     * holds from the next token on. While it cannot be read, the keys from before stay in use, and the log says so.
     *
     * @throws IOException with a message that names the file, if it cannot be read or has no such key
     * @throws IllegalArgumentException if the issuer or the audience is empty
     */
    public static JwtVerifier withKeys(Path jwks, String issuer, String audience) throws IOException {
        JwksFile file = new JwksFile(jwks, LoggerFactory.getLogger(JwtVerifier.class));
        return new JwtVerifier(JwksFile.ALGORITHMS, file::keysFor, issuer, audience);
    }

    /** No reason quotes the token, or a message of the library's, which might. */
    @Override
    public String subjectOf(String token) throws RefusedException {
        try {
            SignedJWT signed = requireSignature(JWTParser.parse(token));
            JWTClaimsSet claims = signed.getJWTClaimsSet();
            checkTimes(claims);
            require(issuer.equals(claims.getIssuer()), "is from another issuer");
            require(claims.getAudience().contains(audience), "is for another audience");
            // A number too long for 64 bits has been rounded, which would give several users one account.
            require(
                    !(signed.getPayload().toJSONObject().get("sub") instanceof Double),
                    "has a subject that is no string");
            return requireSubject(claims);
        } catch (ParseException | JOSEException | RuntimeException e) { // The last is for a header that is null.
            throw new RefusedException("the token is not a well-formed JWT");
        }
    }

    private SignedJWT requireSignature(JWT token) throws RefusedException, JOSEException {
        if (!(token instanceof SignedJWT signed)) {
            throw new RefusedException("the token is not signed");
        }
        JWSHeader header = signed.getHeader();
        require(
                algorithms.contains(header.getAlgorithm()),
                "is signed with the wrong kind of key; this router takes " + algorithms);
        List<Key> candidates = keys.apply(header);
        require(!candidates.isEmpty(), "is signed with a key that this router does not have");
        for (Key key : candidates) {
            if (signed.verify(verifiers.createJWSVerifier(header, key))) {
                return signed;
            }
        }
        throw new RefusedException("the token has a wrong signature");
    }

    /** The library's own check of claims takes an expiry of null for one that is there. */
    private static void checkTimes(JWTClaimsSet claims) throws RefusedException {
        Date now = Date.from(Instant.now());
        Date start = claims.getNotBeforeTime();
        require(claims.getExpirationTime() != null, "has no expiry");
        require(DateUtils.isAfter(claims.getExpirationTime(), now, CLOCK_SKEW_SECONDS), "has expired");
        require(start == null || DateUtils.isBefore(start, now, CLOCK_SKEW_SECONDS), "is not valid yet");
    }

    private static String requireSubject(JWTClaimsSet claims) throws RefusedException {
        String subject = Objects.requireNonNullElse(claims.getSubject(), "");
        require(!subject.isEmpty(), "has no subject");
        require(
                subject.getBytes(UTF_8).length <= MAX_SUBJECT_BYTES,
                "has a subject of over " + MAX_SUBJECT_BYTES + " bytes");
        return subject;
    }

    private static void require(boolean holds, String fault) throws RefusedException {
        if (!holds) {
            throw new RefusedException("the token " + fault);
        }
    }
}
