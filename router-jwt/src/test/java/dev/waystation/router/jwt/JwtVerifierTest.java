package dev.waystation.router.jwt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.factories.DefaultJWSSignerFactory;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.OctetSequenceKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import dev.waystation.router.core.TokenVerifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.event.EventRecordingLogger;
import org.slf4j.event.Level;
import org.slf4j.event.SubstituteLoggingEvent;
import org.slf4j.helpers.SubstituteLogger;

class JwtVerifierTest {
    private static final byte[] SECRET = "0123456789abcdef0123456789abcdef".getBytes(UTF_8);
    private static final JWK SHARED =
            new OctetSequenceKey.Builder(SECRET).keyID("any").build();
    private static final String ADA = "iss:'login', aud:'chess', sub:'ada', exp:@600";

    private final JwtVerifier bySecret = JwtVerifier.withSecret(SECRET, "login", "chess");
    private Path file;

    @BeforeEach
    void nameFile(@TempDir Path folder) {
        file = folder.resolve("jwks.json");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            iss:'login', aud:'chess', sub:'ada', exp:@600           | ada
            iss:'login', aud:['go', 'chess'], sub:'Zoë', exp:@600   | Zoë
            iss:'login', aud:'chess', sub:42, exp:@600              | 42
            iss:'login', aud:'chess', sub:'ada', exp:@-2, nbf:@20   | ada
            """)
    void accepts(String claims, String subject) throws Exception {
        assertThat(bySecret.subjectOf(sign(claims, JWSAlgorithm.HS256, SHARED))).isEqualTo(subject);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            iss:'login', aud:'chess', sub:'ada', exp:@-31                | has expired
            iss:'login', aud:'chess', sub:'ada'                          | has no expiry
            iss:'login', aud:'chess', sub:'ada', exp:null                | has no expiry
            iss:'login', aud:'chess', sub:'ada', exp:'never'             | is not a well-formed JWT
            iss:'login', aud:'chess', sub:'ada', exp:@900, nbf:@600      | is not valid yet
            iss:'login', aud:'go', sub:'ada', exp:@600                   | is for another audience
            iss:'login', sub:'ada', exp:@600                             | is for another audience
            iss:'other', aud:'chess', sub:'ada', exp:@600                | is from another issuer
            aud:'chess', sub:'ada', exp:@600                             | is from another issuer
            iss:'login', aud:'chess', exp:@600                           | has no subject
            iss:'login', aud:'chess', sub:'', exp:@600                   | has no subject
            iss:'login', aud:'chess', sub:99999999999999999999, exp:@600 | has a subject that is no string
            """)
    void refuses(String claims, String reason) throws Exception {
        assertRefused(bySecret, sign(claims, JWSAlgorithm.HS256, SHARED), reason);
    }

    @Test
    void aSubjectHasUpTo250Bytes() throws Exception {
        String longest = "é".repeat(125);

        assertThat(bySecret.subjectOf(sign(ADA.replace("ada", longest), JWSAlgorithm.HS256, SHARED)))
                .isEqualTo(longest);
        assertRefused(
                bySecret, sign(ADA.replace("ada", longest + "e"), JWSAlgorithm.HS256, SHARED), "has a subject of");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hello", "a.b.c", "..", "e30.e30.", "bnVsbA.e30.AA", "eyJhbGciOiJIUzI1NiJ9.e30."})
    void refusesWhatIsNoJwt(String text) {
        assertRefused(bySecret, text, "is not a well-formed JWT");
    }

    @Test
    void refusesAnotherSecret() throws Exception {
        JWK other = new OctetSequenceKey.Builder(new byte[64]).build();

        assertRefused(bySecret, sign(ADA, JWSAlgorithm.HS256, other), "has a wrong signature");
        assertRefused(bySecret, sign(ADA, JWSAlgorithm.HS512, other), "is signed with the wrong kind of key");
    }

    @Test
    void refusesSettingsThatWouldCheckLittle() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> JwtVerifier.withSecret(new byte[31], "login", "chess"))
                .withMessageContaining("at least 32");
        assertThatIllegalArgumentException().isThrownBy(() -> JwtVerifier.withSecret(SECRET, "login", ""));
    }

    @Test
    void findsTheKeyWithOrWithoutItsIdAndNeverTakesASecretFromTheFile() throws Exception {
        JWK rsa = new RSAKeyGenerator(2048).keyID("rsa").generate();
        JWK p384 = new ECKeyGenerator(Curve.P_384).generate();
        JWK second = new ECKeyGenerator(Curve.P_256).generate();
        write(rsa, p384, newKey("first"), second, SHARED);
        JwtVerifier verifier = JwtVerifier.withKeys(file, "login", "chess");

        assertThat(verifier.subjectOf(sign(ADA, JWSAlgorithm.RS256, rsa))).isEqualTo("ada");
        assertThat(verifier.subjectOf(sign(ADA, JWSAlgorithm.PS512, rsa))).isEqualTo("ada");
        assertThat(verifier.subjectOf(sign(ADA, JWSAlgorithm.ES384, p384))).isEqualTo("ada");
        assertThat(verifier.subjectOf(sign(ADA, JWSAlgorithm.ES256, second))).isEqualTo("ada");
        assertRefused(verifier, sign(ADA, JWSAlgorithm.ES256, newKey("first")), "has a wrong signature");
        assertRefused(verifier, sign(ADA, JWSAlgorithm.HS256, SHARED), "is signed with the wrong kind of key");
    }

    @Test
    void aChangeOfTheFileHoldsFromTheNextToken() throws Exception {
        JWK old = newKey("old");
        JWK next = newKey("new");
        write(old);
        JwtVerifier verifier = JwtVerifier.withKeys(file, "login", "chess");
        assertRefused(verifier, sign(ADA, JWSAlgorithm.ES256, next), "is signed with a key that");

        write(next);
        assertThat(verifier.subjectOf(sign(ADA, JWSAlgorithm.ES256, next))).isEqualTo("ada");
        assertRefused(verifier, sign(ADA, JWSAlgorithm.ES256, old), "is signed with a key that");

        write();
        assertRefused(verifier, sign(ADA, JWSAlgorithm.ES256, next), "is signed with a key that");
    }

    @Test
    void aFileThatBreaksKeepsItsKeysAndEachProblemIsLoggedOnce() throws Exception {
        Queue<SubstituteLoggingEvent> logged = new ArrayDeque<>();
        JWSHeader header = new JWSHeader(JWSAlgorithm.ES256);
        write(newKey("old"));
        JwksFile keys =
                new JwksFile(file, new EventRecordingLogger(new SubstituteLogger("test", logged, false), logged));

        Files.writeString(file, "{\"keys\": [");
        assertThat(keys.keysFor(header)).hasSize(1).isEqualTo(keys.keysFor(header));
        Files.delete(file);
        assertThat(keys.keysFor(header)).hasSize(1);
        write(newKey("one"), newKey("two"));
        assertThat(keys.keysFor(header)).hasSize(2);

        assertThat(logged)
                .extracting(SubstituteLoggingEvent::getLevel)
                .containsExactly(Level.WARN, Level.WARN, Level.INFO);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "[]", "{}", "{\"keys\": [null]}", "-----BEGIN PUBLIC KEY-----"})
    void aFileOfAnotherKindStopsTheStart(String text) throws IOException {
        Files.writeString(file, text);

        assertUnusable("is not a JSON Web Key Set");
    }

    @Test
    void soDoesOneThatIsMissingTooLargeOrHasOnlyWeakKeys() throws Exception {
        assertUnusable("no such file");
        Files.write(file, new byte[256 * 1024 + 1]);
        assertUnusable("over 256 KiB");
        write(new RSAKeyGenerator(1024, true).generate(), SHARED);
        assertUnusable("has no signing key");
    }

    private void assertUnusable(String why) {
        assertThatIOException()
                .isThrownBy(() -> JwtVerifier.withKeys(file, "login", "chess"))
                .withMessageContainingAll(file.toString(), why);
    }

    private static void assertRefused(JwtVerifier verifier, String token, String reason) {
        assertThatThrownBy(() -> verifier.subjectOf(token))
                .isInstanceOf(TokenVerifier.RefusedException.class)
                .hasMessageStartingWith("the token " + reason);
    }

    /** As Windows's editors save it. */
    private void write(JWK... keys) throws IOException {
        Files.writeString(file, "\uFEFF" + new JWKSet(List.of(keys)).toString(false) + "\r\n");
    }

    private static JWK newKey(String id) throws JOSEException {
        return new ECKeyGenerator(Curve.P_256).keyID(id).generate();
    }

    /** The claims are JSON with fewer quotes, in which {@code @N} is the time N seconds from now. */
    private static String sign(String claims, JWSAlgorithm algorithm, JWK key) throws JOSEException {
        String json = Pattern.compile("@(-?\\d+)")
                .matcher(claims.replaceAll("(\\w+):", "'$1':").replace('\'', '"'))
                .replaceAll(offset -> Long.toString(Instant.now().getEpochSecond() + Long.parseLong(offset.group(1))));
        JWSObject token = new JWSObject(
                new JWSHeader.Builder(algorithm).keyID(key.getKeyID()).build(), new Payload("{" + json + "}"));
        token.sign(new DefaultJWSSignerFactory().createJWSSigner(key, algorithm));
        return token.serialize();
    }
}
