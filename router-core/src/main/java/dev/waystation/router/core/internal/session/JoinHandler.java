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
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.protocol.internal.message.StateMessage;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.internal.connection.HeldSeat;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.session.Applicants.Application;

/** Decides who may join a session. The order of the checks is part of the protocol. */
public final class JoinHandler {
    private static final String NEEDS_NEWER_CLIENT =
            "the session has rules that your version of Waystation does not know";

    private final GuessThrottle throttle;
    private final SessionRegistry registry;
    private final CreateHandler creates;
    private final Membership membership;
    private final Introductions introductions;
    private final ControlSender control;
    private final Counters counters;

    JoinHandler(
            GuessThrottle throttle,
            SessionRegistry registry,
            CreateHandler creates,
            Membership membership,
            Introductions introductions,
            ControlSender control,
            Counters counters) {
        this.introductions = introductions;
        this.control = control;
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
        check(session.suits(0), BUILD_MISMATCH, NEEDS_NEWER_CLIENT);
        checkRoom(session, false);
        membership.admit(session, player, request, null, false);
    }

    public void enter(Player player, int request, LobbyRequest.Enter enter) throws RequestRefusedException {
        RouterSession session =
                enter.code() == null ? requireListed(player, enter) : requireInvited(player, enter.code());
        checkBuildAndBans(player, session, enter.build(), BANNED);
        check(session.suits(player.features), BUILD_MISMATCH, NEEDS_NEWER_CLIENT);
        if (!offerOwnSeat(player, request, session)) {
            checkPassword(player, session, enter.password());
            checkRoom(session, player.options.spectates());
            seat(
                    session,
                    new Application(player, request, FrameType.ENTER, enter.member(), player.options.spectates()));
        }
    }

    /** The owner's word on an applicant. There may be no room any more for one that it admits. */
    void decide(RouterSession session, StateRequest.Admit answer) throws RequestRefusedException {
        Application application = session.applicants.find(answer.applicant());
        if (application == null) {
            throw new RequestRefusedException(ErrorCode.TARGET_NOT_FOUND, "that player is not waiting to be admitted");
        }
        if (answer.admitted()) {
            introductions.requireRoom(session, application.player());
        }
        membership.takeApplication(session, answer.applicant());
        if (!answer.admitted()) {
            String reason = answer.reason().isEmpty()
                    ? "the session's owner did not admit you"
                    : answer.reason().text();
            membership.refuse(application, new RequestRefusedException(ErrorCode.NOT_ADMITTED, reason));
            return;
        }
        try {
            checkBuildAndBans(application.player(), session, session.settings.build(), BANNED);
            checkRoom(session, application.spectates());
        } catch (RequestRefusedException refusal) {
            membership.refuse(application, refusal);
            throw refusal;
        }
        admit(session, application);
    }

    private void seat(RouterSession session, Application application) throws RequestRefusedException {
        if (session.journal() != null) {
            session.requireJournal().renumber(application.player());
        }
        if (session.rules().authority()) {
            check(session.owner() != null, SESSION_CLOSED, "the session has no owner to admit you");
            membership.apply(session, application);
        } else {
            introductions.requireRoom(session, application.player());
            admit(session, application);
        }
    }

    private void admit(RouterSession session, Application application) {
        membership.admit(
                session,
                application.player(),
                application.request(),
                application.properties(),
                application.spectates());
    }

    /** An account is worth as much as the ticket of a member who has it and is away. */
    private boolean offerOwnSeat(Player player, int request, RouterSession session) {
        for (Player member : player.account.isEmpty() ? new Player[0] : session.members()) {
            HeldSeat seat = member.link().seat();
            if (seat != null && member.link().away() != null && member.account.equals(player.account)) {
                control.send(player, request, new StateMessage.YourSeat(membership.ticketForAccount(member, seat)));
                return true;
            }
        }
        return false;
    }

    /** Nothing comes between looking and creating, as the core has one thread. */
    public void quickMatch(Player player, int request, LobbyRequest.QuickMatch match) throws RequestRefusedException {
        SessionConfig config = match.config();
        CreateHandler.checkConfig(config);
        check(
                !config.unlisted() && config.password().isEmpty(),
                INVALID_MESSAGE,
                "nobody could be matched into a session that is unlisted or has a password");
        for (RouterSession own : registry.withAccount(player, config.build())) {
            if (offerOwnSeat(player, request, own)) {
                return;
            }
        }
        RouterSession session = registry.match(match, player);
        if (session == null) {
            check(!player.options.neverHosts(), SESSION_NOT_FOUND, "no open session fits; try again later");
            creates.create(player, request, new LobbyRequest.Create(config, match.member(), null));
        } else {
            seat(session, new Application(player, request, FrameType.QUICK_MATCH, match.member(), false));
        }
    }

    private RouterSession requireListed(Player player, LobbyRequest.Enter enter) throws RequestRefusedException {
        RouterSession session =
                player.options.onlySession() ? registry.onlyListed(enter.build()) : registry.byId(enter.session());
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
        check(!session.bans.coversAddress(player), banned, "your address is banned from this session");
        check(!session.bans.coversAccount(player), banned, "your account is banned from this session");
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

    private void checkRoom(RouterSession session, boolean spectates) throws RequestRefusedException {
        if (spectates) {
            check(session.rules().spectators() > 0, PERMISSION_DENIED, "the session allows no spectators");
            check(
                    session.spectatorCount() < session.rules().spectators(),
                    SESSION_FULL,
                    "the session has all its spectators");
        } else {
            check(!session.isLocked(), SESSION_CLOSED, "the session is locked");
            check(session.hasFreeSeat(), SESSION_FULL, "the session is full");
        }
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
