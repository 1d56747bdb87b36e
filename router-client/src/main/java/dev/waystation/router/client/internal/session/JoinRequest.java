package dev.waystation.router.client.internal.session;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.CodeClaim;
import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.protocol.internal.message.SurvivalRequest;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.protocol.internal.wire.Unicode;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.internal.api.Reasons;
import dev.waystation.router.client.internal.link.ClientSettings;
import dev.waystation.router.client.internal.link.ResumableLink;
import dev.waystation.router.client.internal.link.RouterInfo;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.SecureRandom;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One way to take a seat, which can be put into words only when it is known what the router can do. */
public interface JoinRequest {
    /** Null if the greeting was enough. Throws if the router lacks something that was asked for. */
    @Nullable
    ClientMessage first(RouterInfo router) throws RouterException;

    /** What has the session that this may create outlive its router, if it is to. */
    default SurvivalRequest.@Nullable Survive survive(RouterInfo router) throws RouterException {
        return null;
    }

    default void start(ResumableLink link) {
        link.start();
    }

    /** The request that follows, if the first one asked for a nonce. */
    default ClientMessage afterNonce(SecretBytes nonce) throws RouterException, PayloadException {
        throw new PayloadException("a NONCE that was not asked for");
    }

    /** The same request, for a session that is to outlive its router. The keys are those of its lasting code. */
    static JoinRequest surviving(JoinRequest request, @Nullable KeyPair keys) {
        return new JoinRequest() {
            @Override
            public @Nullable ClientMessage first(RouterInfo router) throws RouterException {
                return request.first(router);
            }

            @Override
            public ClientMessage afterNonce(SecretBytes nonce) throws RouterException, PayloadException {
                return request.afterNonce(nonce);
            }

            @Override
            public SurvivalRequest.Survive survive(RouterInfo router) throws RouterException {
                router.requireSurvival();
                SecureRandom random = new SecureRandom();
                Token id = new Token(random.nextLong(), random.nextLong());
                return new SurvivalRequest.Survive(
                        id, keys == null ? null : Claiming.sign(keys, SurvivalRequest.Survive.challenge(id)));
            }
        };
    }

    static JoinRequest hosting(ClientSettings settings, SessionPlan plan, PropertySet own) {
        SessionConfig config = plan.config();
        KeyPair keys = plan.keys();
        if (keys != null) {
            return new Claiming(config, own, keys);
        }
        return router -> {
            if (router.grants(Feature.LOBBY)) {
                return new LobbyRequest.Create(config, own, null);
            }
            Optional<String> lacking = plan.beyondStock();
            if (lacking.isPresent() || !own.isEmpty()) {
                throw router.lacks(lacking.orElse("properties"));
            }
            return new ClientMessage.Register(config.name(), settings.playerName(), config.build(), config.seats());
        };
    }

    static JoinRequest byId(ClientSettings settings, int session, SecretBytes password, PropertySet own) {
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

    static JoinRequest onlySession(ClientSettings settings, PropertySet own) {
        LobbyRequest enter = new LobbyRequest.Enter(0, null, settings.build(), SecretBytes.EMPTY, own);
        return router -> router.requireSharedState("joining by the address alone", enter);
    }

    static JoinRequest byCode(ClientSettings settings, InviteCode code, SecretBytes password, PropertySet own) {
        LobbyRequest enter = new LobbyRequest.Enter(0, code, settings.build(), password, own);
        return router -> router.requireLobby("invites", enter);
    }

    static JoinRequest matching(SessionPlan plan, PropertySet own) {
        SessionConfig config = plan.config();
        if (config.unlisted() || !config.password().isEmpty() || plan.keys() != null) {
            throw new IllegalArgumentException(
                    "quick-match is for strangers, so its session cannot be unlisted or have a password or a lasting code");
        }
        LobbyRequest match = new LobbyRequest.QuickMatch(config, own, plan.statesSeats());
        return router -> router.requireLobby("quick-match", match);
    }

    /** Keyboards differ in whether an accent is a character of its own, so both forms are made the same. */
    static SecretBytes password(String text) {
        String composed = Unicode.toNfc(text);
        return SecretBytes.of(WireString.of("password", composed, Protocol.MAX_PASSWORD_BYTES)
                .text()
                .getBytes(StandardCharsets.UTF_8));
    }

    record Rejoining(LinkMessage.Rejoin opening) implements JoinRequest {
        @Override
        public void start(ResumableLink link) {
            link.start(opening);
        }

        @Override
        public @Nullable ClientMessage first(RouterInfo router) {
            return null;
        }
    }

    /** Not a record, whose {@code toString} would be the keys' to decide. */
    final class Claiming implements JoinRequest {
        private final SessionConfig config;
        private final PropertySet own;
        private final KeyPair keys;

        private Claiming(SessionConfig config, PropertySet own, KeyPair keys) {
            this.config = config;
            this.own = own;
            this.keys = keys;
        }

        @Override
        public ClientMessage first(RouterInfo router) throws RouterException {
            return router.requireLobby("lasting codes", new LobbyRequest.AskNonce());
        }

        @Override
        public ClientMessage afterNonce(SecretBytes nonce) throws RouterException {
            return new LobbyRequest.Create(config, own, sign(keys, nonce));
        }

        private static CodeClaim sign(KeyPair keys, SecretBytes nonce) throws RouterException {
            try {
                return CodeClaim.sign(keys, nonce);
            } catch (GeneralSecurityException e) {
                throw Reasons.exception(
                        Reasons.of(Reason.Kind.CANNOT_HOST, "cannot sign for the lasting code: " + e.getMessage(), e));
            }
        }
    }
}
