package dev.waystation.it.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import dev.waystation.it.support.Patience;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Date;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A router's process that requires JWTs, with its fullest log, and real clients. */
class TokensTest {
    private static final String SECRET = "0123456789-a-secret-of-32-bytes-";

    @TempDir
    Path folder;

    @Test
    void aBadTokenIsRefusedWithItsReasonAndNoTokenIsLogged() throws Exception {
        ECKey key = new ECKeyGenerator(Curve.P_256).keyID("first").generate();
        Path jwks = Files.writeString(folder.resolve("jwks.json"), new JWKSet(key).toString());
        try (Operated router = start("--jwt-keys=" + jwks)) {
            assertSeated(router, sign(claims("chess", 600), key));
            assertRefused(router, sign(claims("chess", -600), key), "the token has expired");
            assertRefused(router, new PlainJWT(claims("chess", 600)).serialize(), "the token is not signed");
            assertRefused(router, sign(claims("go", 600), key), "the token is for another audience");
            // The public key, used as if it were a shared secret.
            MACSigner confused = new MACSigner(key.toECPublicKey().getEncoded());
            assertRefused(router, sign(claims("chess", 600), JWSAlgorithm.HS256, confused), "the wrong kind of key");
            assertThat(router.metric("connections_closed_total{reason=\"sign_in_failed\"}"))
                    .isEqualTo(4);

            ECKey next = new ECKeyGenerator(Curve.P_256).keyID("second").generate();
            Files.writeString(jwks, new JWKSet(next).toString());
            assertSeated(router, sign(claims("chess", 600), next));
            assertRefused(router, sign(claims("chess", 600), key), "the token has a wrong signature");
            router.awaitLog("Reloaded .*jwks.json");
        }
    }

    @Test
    void aSharedSecretSeatsItsTokensAndNobodyElse() throws Exception {
        try (Operated router = start("--jwt-secret=" + SECRET)) {
            String token = sign(claims("chess", 600), JWSAlgorithm.HS256, new MACSigner(SECRET.getBytes(UTF_8)));
            ECKey key = new ECKeyGenerator(Curve.P_256).generate();

            assertSeated(router, token);
            assertRefused(router, sign(claims("chess", 600), key), "the wrong kind of key");
            assertThat(refusalOf(router, game())).contains("this router needs a token");
            assertThat(refusalOf(router, game().account(key.toKeyPair()))).contains("takes no account from a key");
            assertThat(router.log()).doesNotContain(SECRET);
        }
    }

    private static Operated start(String keys) throws Exception {
        return new Operated(keys, "--jwt-issuer=login", "--jwt-audience=chess", "--log-level=debug");
    }

    private static void assertSeated(Operated router, String token) throws Exception {
        try (Session<byte[]> session = host(router, game().token(token))) {
            session.joined().await();
            assertThat(session.self().account()).contains("user:ada");
        }
    }

    private static void assertRefused(Operated router, String token, String reason) throws Exception {
        assertThat(refusalOf(router, game().token(token))).contains(reason);
        router.awaitLog(reason);
        // The log is in order, so this covers the tokens that were accepted before, whose first part starts alike.
        assertThat(router.log()).doesNotContain(token.split("\\.")).doesNotContain("eyJ");
    }

    private static String refusalOf(Operated router, Multiplayer.Builder<byte[]> player) throws Exception {
        try (Session<byte[]> session = host(router, player)) {
            Reason reason = session.closed().get(Patience.DEADLINE.toSeconds(), TimeUnit.SECONDS);
            assertThat(reason.kind()).isEqualTo(Reason.Kind.ACCESS_DENIED);
            return reason.message();
        }
    }

    private static Multiplayer.Builder<byte[]> game() {
        return Multiplayer.game("chess/1").timeout(Patience.DEADLINE);
    }

    private static Session<byte[]> host(Operated router, Multiplayer.Builder<byte[]> player) {
        return player.build().host(RouterAddress.of("127.0.0.1", router.port), SessionOptions.named("Den"));
    }

    private static JWTClaimsSet claims(String audience, int secondsLeft) {
        return new JWTClaimsSet.Builder()
                .issuer("login")
                .audience(audience)
                .subject("ada")
                .expirationTime(Date.from(Instant.now().plusSeconds(secondsLeft)))
                .build();
    }

    private static String sign(JWTClaimsSet claims, ECKey key) throws JOSEException {
        return sign(claims, JWSAlgorithm.ES256, new ECDSASigner(key));
    }

    private static String sign(JWTClaimsSet claims, JWSAlgorithm algorithm, JWSSigner signer) throws JOSEException {
        SignedJWT token = new SignedJWT(new JWSHeader(algorithm), claims);
        token.sign(signer);
        return token.serialize();
    }
}
