package dev.waystation.router.client.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waystation.protocol.internal.crypto.AccountKey;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.internal.api.Reasons;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import org.jspecify.annotations.Nullable;

/** What proves a player's account: a key or a token. Not a record, whose {@code toString} would show them. */
public final class Credentials {
    private final @Nullable KeyPair keys;
    private final SecretBytes token;

    private Credentials(@Nullable KeyPair keys, SecretBytes token) {
        this.keys = keys;
        this.token = token;
    }

    public static Credentials of(KeyPair keys) {
        if (!AccountKey.isKey(keys.getPublic().getEncoded())) {
            throw new IllegalArgumentException("an account needs a P-256 key, and this "
                    + keys.getPublic().getAlgorithm() + " key is none; KeyFile.loadOrCreateAccount makes one");
        }
        return new Credentials(keys, SecretBytes.EMPTY);
    }

    public static Credentials of(String token) {
        byte[] bytes = token.getBytes(UTF_8);
        if (bytes.length == 0 || bytes.length > StateRequest.SignIn.MAX_PROOF_BYTES) {
            throw new IllegalArgumentException(
                    "the token has " + bytes.length + " bytes; use 1 to " + StateRequest.SignIn.MAX_PROOF_BYTES);
        }
        return new Credentials(null, SecretBytes.of(bytes));
    }

    boolean needsNonce() {
        return keys != null;
    }

    StateRequest.SignIn signIn(SecretBytes nonce) throws RouterException {
        return keys == null ? new StateRequest.SignIn(SecretBytes.EMPTY, token) : sign(keys, nonce);
    }

    private static StateRequest.SignIn sign(KeyPair keys, SecretBytes nonce) throws RouterException {
        try {
            byte[] signature = AccountKey.sign(keys.getPrivate(), nonce);
            return new StateRequest.SignIn(SecretBytes.of(keys.getPublic().getEncoded()), SecretBytes.of(signature));
        } catch (GeneralSecurityException e) {
            throw Reasons.exception(
                    Reasons.of(Reason.Kind.ACCESS_DENIED, "cannot sign for the account: " + e.getMessage(), e));
        }
    }
}
