package dev.waystation.router.core.internal.session;

import static dev.waystation.protocol.internal.message.ErrorCode.BANNED;
import static dev.waystation.protocol.internal.message.ErrorCode.BUILD_MISMATCH;
import static dev.waystation.protocol.internal.message.ErrorCode.INVALID_MESSAGE;
import static dev.waystation.protocol.internal.message.ErrorCode.PERMISSION_DENIED;
import static dev.waystation.protocol.internal.message.ErrorCode.SESSION_CLOSED;
import static dev.waystation.protocol.internal.message.ErrorCode.SESSION_FULL;
import static dev.waystation.protocol.internal.message.ErrorCode.SESSION_NOT_FOUND;
import static dev.waystation.protocol.internal.message.ErrorCode.WRONG_PASSWORD;
import static dev.waystation.router.core.internal.session.RequestRefusedException.check;

import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.internal.limit.AddressBlock;
import dev.waystation.router.core.internal.port.Counters;

/** Decides who may join a session. The order of the checks is part of the protocol. */
public final class JoinHandler {
    private final GuessThrottle throttle;
    private final SessionRegistry registry;
    private final CreateHandler creates;
    private final Membership membership;
    private final Counters counters;

    JoinHandler(
            GuessThrottle throttle,
            SessionRegistry registry,
            CreateHandler creates,
            Membership membership,
            Counters counters) {
        this.throttle = throttle;
        this.registry = registry;
        this.creates = creates;
        this.membership = membership;
        this.counters = counters;
    }

    /** To a request of the base protocol, a protected session does not exist unless the player is in it. */
    RouterSession requireStockSession(Player player, int id) throws RequestRefusedException {
        RouterSession session = registry.byId(id);
        if (session == null || (session.settings.isProtected() && !session.equals(player.session))) {
            throw noSuchSession();
        }
        return session;
    }

    void join(Player player, int request, RouterSession session, ClientMessage.Join join)
            throws RequestRefusedException {
        checkBuildAndBans(player, session, join.build(), PERMISSION_DENIED);
        checkRoom(session);
        membership.admit(session, player, request, null);
    }

    public void enter(Player player, int request, LobbyRequest.Enter enter) throws RequestRefusedException {
        RouterSession session =
                enter.code() == null ? requireListed(enter.session()) : requireInvited(player, enter.code());
        checkBuildAndBans(player, session, enter.build(), BANNED);
        checkPassword(player, session, enter.password());
        checkRoom(session);
        membership.admit(session, player, request, enter.member());
    }

    /** Nothing comes between looking and creating, as the core has one thread. */
    public void quickMatch(Player player, int request, LobbyRequest.QuickMatch match) throws RequestRefusedException {
        SessionConfig config = match.config();
        CreateHandler.checkConfig(config);
        check(
                !config.unlisted() && config.password().isEmpty(),
                INVALID_MESSAGE,
                "nobody could be matched into a session that is unlisted or has a password");
        RouterSession session = registry.match(match, AddressBlock.of(player.address()));
        if (session == null) {
            creates.create(player, request, new LobbyRequest.Create(config, match.member(), null));
        } else {
            membership.admit(session, player, request, match.member());
        }
    }

    private RouterSession requireListed(int id) throws RequestRefusedException {
        RouterSession session = registry.byId(id);
        if (session == null || session.settings.unlisted()) {
            throw noSuchSession();
        }
        return session;
    }

    /** A lasting code is too long to guess, and players try it again and again while its host is down. */
    private RouterSession requireInvited(Player player, InviteCode code) throws RequestRefusedException {
        if (!code.isLasting()) {
            throttle.admit(player.address());
        }
        RouterSession session = registry.byCode(code);
        if (session != null) {
            return session;
        }
        if (code.isLasting()) {
            throw new RequestRefusedException(
                    SESSION_NOT_FOUND, "no session has that code now; its host may be offline");
        }
        throttle.recordMiss(player.address());
        throw new RequestRefusedException(
                SESSION_NOT_FOUND, "no session has that code; check it, or ask whether the game has ended");
    }

    public static void checkBuild(RouterSession session, WireString build) throws RequestRefusedException {
        WireString needed = session.settings.build();
        if (!build.equals(needed)) {
            throw new RequestRefusedException(
                    BUILD_MISMATCH, "the session is for " + needed + ", and you have " + build);
        }
    }

    private static void checkBuildAndBans(Player player, RouterSession session, WireString build, ErrorCode banned)
            throws RequestRefusedException {
        checkBuild(session, build);
        check(
                !session.bans.covers(AddressBlock.of(player.address())),
                banned,
                "your address is banned from this session");
    }

    /** Coming without a password is no guess: it is how a game learns that it must ask for one. */
    private void checkPassword(Player player, RouterSession session, SecretBytes guess) throws RequestRefusedException {
        PasswordHash password = session.settings.password();
        if (password == null) {
            return;
        }
        check(!guess.isEmpty(), WRONG_PASSWORD, "the session needs a password");
        throttle.admit(player.address());
        if (!password.matches(guess)) {
            throttle.recordMiss(player.address());
            throw new RequestRefusedException(WRONG_PASSWORD, "that is not the session's password");
        }
    }

    private void checkRoom(RouterSession session) throws RequestRefusedException {
        check(!session.isLocked(), SESSION_CLOSED, "the session is locked");
        check(session.hasFreeSeat(), SESSION_FULL, "the session is full");
        if (session.isAtMemberLimit()) {
            counters.increment(Counter.REFUSED_MEMBERS);
            throw new RequestRefusedException(
                    SESSION_FULL, "the router allows " + session.members().length + " members in a session");
        }
    }

    private static RequestRefusedException noSuchSession() {
        return new RequestRefusedException(SESSION_NOT_FOUND, "there is no such session; it may have ended");
    }
}
