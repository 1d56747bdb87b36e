package dev.waystation.router.client;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.CodeClaim;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.text.Normalizer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One way to take a seat, which can be put into words only when it is known what the router can do. */
interface Entry {
    /** Null if the greeting was enough. Throws if the router lacks something that was asked for. */
    @Nullable
    ClientMessage first(Greeting router) throws RouterException;

    default void start(Link link) {
        link.start();
    }

    /** The request that follows, if the first one asked for a nonce. */
    default ClientMessage afterNonce(SecretBytes nonce) throws RouterException, PayloadException {
        throw new PayloadException("a NONCE that was not asked for");
    }

    static Entry hosting(Settings settings, SessionOptions options, PropertySet own) {
        SessionConfig terms = options.terms(settings.build());
        KeyPair keys = options.keys();
        if (keys != null) {
            return new Claiming(terms, own, keys);
        }
        return router -> {
            if (router.grants(Feature.LOBBY)) {
                return new LobbyRequest.Create(terms, own, null);
            }
            Optional<String> lacking = options.beyondStock();
            if (lacking.isPresent() || !own.isEmpty()) {
                throw router.lacks(lacking.orElse("properties"));
            }
            return new ClientMessage.Register(terms.name(), settings.playerName(), terms.build(), terms.seats());
        };
    }

    static Entry byId(Settings settings, int session, SecretBytes password, PropertySet own) {
        return router -> {
            if (router.grants(Feature.LOBBY)) {
                return new LobbyRequest.Enter(session, null, settings.build(), password, own);
            }
            if (!password.isEmpty() || !own.isEmpty()) {
                throw router.lacks(password.isEmpty() ? "properties" : "passwords");
            }
            return new ClientMessage.Join(session, settings.build());
        };
    }

    static Entry byInvite(Settings settings, Invite invite, SecretBytes password, PropertySet own) {
        LobbyRequest enter = new LobbyRequest.Enter(0, invite.wireCode(), settings.build(), password, own);
        return router -> router.requireLobby("invites", enter);
    }

    static Entry matching(Settings settings, SessionOptions options, PropertySet own) {
        SessionConfig terms = options.terms(settings.build());
        if (terms.unlisted() || !terms.password().isEmpty() || options.keys() != null) {
            throw new IllegalArgumentException(
                    "quick-match is for strangers, so its session cannot be unlisted or have a password or a lasting code");
        }
        LobbyRequest match = new LobbyRequest.QuickMatch(terms, own, options.statesSeats());
        return router -> router.requireLobby("quick-match", match);
    }

    /** Keyboards differ in whether an accent is a character of its own, so both forms are made the same. */
    static SecretBytes password(String text) {
        String composed = Normalizer.normalize(text, Normalizer.Form.NFC);
        return SecretBytes.of(WireString.of("password", composed, Protocol.MAX_PASSWORD_BYTES)
                .text()
                .getBytes(StandardCharsets.UTF_8));
    }

    record Rejoining(LinkMessage.Rejoin greeting) implements Entry {
        @Override
        public void start(Link link) {
            link.start(greeting);
        }

        @Override
        public @Nullable ClientMessage first(Greeting router) {
            return null;
        }
    }

    /** Not a record, whose {@code toString} would be the keys' to decide. */
    final class Claiming implements Entry {
        private final SessionConfig terms;
        private final PropertySet own;
        private final KeyPair keys;

        private Claiming(SessionConfig terms, PropertySet own, KeyPair keys) {
            this.terms = terms;
            this.own = own;
            this.keys = keys;
        }

        @Override
        public ClientMessage first(Greeting router) throws RouterException {
            return router.requireLobby("lasting codes", new LobbyRequest.AskNonce());
        }

        @Override
        public ClientMessage afterNonce(SecretBytes nonce) throws RouterException {
            try {
                return new LobbyRequest.Create(terms, own, CodeClaim.sign(keys, nonce));
            } catch (GeneralSecurityException e) {
                throw new RouterException(
                        new Reason(Reason.Kind.CANNOT_HOST, "cannot sign for the lasting code: " + e.getMessage(), e));
            }
        }
    }
}
