package dev.waystation.router.core.internal;

import static dev.waystation.protocol.internal.message.ErrorCode.BANNED;
import static dev.waystation.protocol.internal.message.ErrorCode.BUILD_MISMATCH;
import static dev.waystation.protocol.internal.message.ErrorCode.INVALID_MESSAGE;
import static dev.waystation.protocol.internal.message.ErrorCode.PERMISSION_DENIED;
import static dev.waystation.protocol.internal.message.ErrorCode.SESSION_CLOSED;
import static dev.waystation.protocol.internal.message.ErrorCode.SESSION_FULL;
import static dev.waystation.protocol.internal.message.ErrorCode.SESSION_NOT_FOUND;
import static dev.waystation.protocol.internal.message.ErrorCode.WRONG_PASSWORD;
import static dev.waystation.router.core.internal.Refusal.check;

import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.router.core.Counter;

/** Decides who may join a session. The order of the checks is part of the protocol. */
final class Joining {
    private final GuessThrottle throttle;
    private final Catalog catalog;
    private final Founding founding;
    private final Usher usher;
    private final Counters counters;

    Joining(GuessThrottle throttle, Catalog catalog, Founding founding, Usher usher, Counters counters) {
        this.throttle = throttle;
        this.catalog = catalog;
        this.founding = founding;
        this.usher = usher;
        this.counters = counters;
    }

    /** To a request of the base protocol, a protected session does not exist unless the player is in it. */
    Session requireStockSession(Player player, int id) throws Refusal {
        Session session = catalog.byId(id);
        if (session == null || (session.charter.isProtected() && !session.equals(player.session))) {
            throw noSuchSession();
        }
        return session;
    }

    void join(Player player, int request, Session session, ClientMessage.Join join) throws Refusal {
        checkBuildAndBans(player, session, join.build(), PERMISSION_DENIED);
        checkRoom(session);
        usher.admit(session, player, request, null);
    }

    void enter(Player player, int request, LobbyRequest.Enter enter) throws Refusal {
        Session session = enter.code() == null ? requireListed(enter.session()) : requireInvited(player, enter.code());
        checkBuildAndBans(player, session, enter.build(), BANNED);
        checkPassword(player, session, enter.password());
        checkRoom(session);
        usher.admit(session, player, request, enter.member());
    }

    /** Nothing comes between looking and creating, as the core has one thread. */
    void quickMatch(Player player, int request, LobbyRequest.QuickMatch match) throws Refusal {
        SessionConfig terms = match.terms();
        Founding.checkTerms(terms);
        check(
                !terms.unlisted() && terms.password().isEmpty(),
                INVALID_MESSAGE,
                "nobody could be matched into a session that is unlisted or has a password");
        Session session = catalog.match(match, Origin.of(player.address()));
        if (session == null) {
            founding.create(player, request, new LobbyRequest.Create(terms, match.member(), null));
        } else {
            usher.admit(session, player, request, match.member());
        }
    }

    private Session requireListed(int id) throws Refusal {
        Session session = catalog.byId(id);
        if (session == null || session.charter.unlisted()) {
            throw noSuchSession();
        }
        return session;
    }

    /** A lasting code is too long to guess, and players try it again and again while its host is down. */
    private Session requireInvited(Player player, InviteCode code) throws Refusal {
        if (!code.isLasting()) {
            throttle.admit(player.address());
        }
        Session session = catalog.byCode(code);
        if (session != null) {
            return session;
        }
        if (code.isLasting()) {
            throw new Refusal(SESSION_NOT_FOUND, "no session has that code now; its host may be offline");
        }
        throttle.recordMiss(player.address());
        throw new Refusal(SESSION_NOT_FOUND, "no session has that code; check it, or ask whether the game has ended");
    }

    static void checkBuild(Session session, WireString build) throws Refusal {
        WireString needed = session.charter.build();
        if (!build.equals(needed)) {
            throw new Refusal(BUILD_MISMATCH, "the session is for " + needed + ", and you have " + build);
        }
    }

    private static void checkBuildAndBans(Player player, Session session, WireString build, ErrorCode banned)
            throws Refusal {
        checkBuild(session, build);
        check(!session.bans.covers(Origin.of(player.address())), banned, "your address is banned from this session");
    }

    /** Coming without a password is no guess: it is how a game learns that it must ask for one. */
    private void checkPassword(Player player, Session session, SecretBytes guess) throws Refusal {
        Password password = session.charter.password();
        if (password == null) {
            return;
        }
        check(!guess.isEmpty(), WRONG_PASSWORD, "the session needs a password");
        throttle.admit(player.address());
        if (!password.matches(guess)) {
            throttle.recordMiss(player.address());
            throw new Refusal(WRONG_PASSWORD, "that is not the session's password");
        }
    }

    private void checkRoom(Session session) throws Refusal {
        check(!session.isLocked(), SESSION_CLOSED, "the session is locked");
        check(session.hasFreeSeat(), SESSION_FULL, "the session is full");
        if (session.isAtMemberLimit()) {
            counters.increment(Counter.REFUSED_MEMBERS);
            throw new Refusal(SESSION_FULL, "the router allows " + session.members().length + " members in a session");
        }
    }

    private static Refusal noSuchSession() {
        return new Refusal(SESSION_NOT_FOUND, "there is no such session; it may have ended");
    }
}
