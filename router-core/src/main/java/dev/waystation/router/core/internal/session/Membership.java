package dev.waystation.router.core.internal.session;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.message.LeaveCause;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.LobbyMessage.Departed;
import dev.waystation.protocol.internal.message.LobbyMessage.Unseated;
import dev.waystation.protocol.internal.message.MemberDetails;
import dev.waystation.protocol.internal.message.MemberState;
import dev.waystation.protocol.internal.message.Presence;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.StateMessage;
import dev.waystation.protocol.internal.message.StoreEntry;
import dev.waystation.router.core.internal.connection.HeldSeat;
import dev.waystation.router.core.internal.port.EventLog;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Carries out every change of membership that has been allowed, and tells each member in the words that it knows: those of
 * the lobby, or those of the base protocol.
 */
final class Membership {
    private static final WireString LEFT = reason("left session");
    private static final WireString REMOVED = reason("removed from session");
    private static final WireString BANNED = reason("banned from session");
    private static final WireString REPLACED = reason("the host opened a new session under this invite");

    private final Introductions introductions;
    private final SessionRegistry registry;
    private final Seating seating;
    private final ControlSender control;
    private final Journals journals;
    private final EventLog log;

    Membership(
            Introductions introductions,
            SessionRegistry registry,
            Seating seating,
            ControlSender control,
            Journals journals,
            EventLog log) {
        this.journals = journals;
        this.introductions = introductions;
        this.registry = registry;
        this.seating = seating;
        this.control = control;
        this.log = log;
    }

    /**
     * Opens a new session with its creator in it.
     *
     * @param properties the player's own; null for a stock request
     */
    void open(RouterSession session, Player creator, int request, @Nullable PropertySet properties) {
        session.setOwner(creator);
        add(session, creator, properties, false);
        creator.runsRouter = creator.options.runsRouter();
        registry.add(session);
        logMembership(() -> creator + " created " + session);
        introductions.introduce(session, creator, request, true);
    }

    /** The properties are as for {@link #open}. */
    void admit(RouterSession session, Player player, int request, @Nullable PropertySet properties, boolean spectates) {
        add(session, player, properties, spectates);
        registry.update(session);
        logMembership(() -> player + (spectates ? " watches " : " joined ") + session);
        introductions.introduce(session, player, request, false);
        if (!player.details().isPlain()) {
            control.announce(
                    session,
                    member -> member.sharesState() && member.id != player.id,
                    ControlSender.UNASKED,
                    new StateMessage.Details(player.details()));
        }
        tellStock(session, player, request, new RouterMessage.MemberJoined(session.id, session.describe(player)));
        tellOthers(session, player, new LobbyMessage.Arrived(session.stateOf(player)));
    }

    /** Has a newcomer wait until the session's owner has answered. */
    void apply(RouterSession session, Applicants.Application application) throws RequestRefusedException {
        session.applicants.add(application);
        application.player().appliedTo = session;
        seating.keepWaiting(application.player());
        present(session, application);
    }

    /** Ends the wait of one applicant, who has yet to be answered. Null if it has gone. */
    Applicants.@Nullable Application takeApplication(RouterSession session, int playerId) {
        Applicants.Application application = session.applicants.take(playerId);
        if (application != null) {
            application.player().appliedTo = null;
            seating.endWaiting(application.player());
        }
        return application;
    }

    void refuse(Applicants.Application application, RequestRefusedException refusal) {
        control.refuse(application.player().link(), application.kind(), application.request(), refusal);
    }

    void passOwnership(RouterSession session, Player heir) {
        session.setOwner(heir);
        registry.update(session);
        tellAll(session, new LobbyMessage.OwnerChanged(heir.id));
        restartLagBounds(session);
        presentApplicants(session);
    }

    /** For a member who is away, since this time. */
    void checkAbsence(Player member, long nanosAway) {
        RouterSession session = member.session;
        int graceMillis = session == null || !session.isOwner(member.id)
                ? 0
                : session.rules().ownerGraceMillis();
        if (session != null && graceMillis > 0 && nanosAway >= MILLISECONDS.toNanos(graceMillis)) {
            Player heir = session.heir();
            if (heir != null && heir.link().isServed()) {
                logMembership(() -> session + " passes from " + member + ", who is away, to " + heir);
                passOwnership(session, heir);
            }
        }
    }

    /** Sends a member who has rejoined the answer to a join again, with the session as it now is. */
    void reintroduce(RouterSession session, Player member, int request) {
        introductions.introduce(session, member, request, false);
        if (session.isOwner(member.id)) {
            presentApplicants(session);
        }
    }

    /** The ticket for a player who has proved the account of a member who is away. */
    Token ticketForAccount(Player member, HeldSeat seat) {
        boolean wasProved = !member.accountUnproved;
        member.accountUnproved = false;
        return (wasProved ? seat.secrets : seating.changeSecrets(member, seat)).ticket();
    }

    void leave(Player player, int request) {
        seating.leftByOwnWish(player);
        control.send(player, request, new RouterMessage.Left(LEFT));
        depart(player, LeaveCause.LEFT);
    }

    /** The cause is {@code REMOVED} or {@code BANNED}, and the reason may be empty. */
    void expel(Player member, LeaveCause cause, WireString reason) {
        WireString words = reason.or(cause == LeaveCause.BANNED ? BANNED : REMOVED);
        if (cause == LeaveCause.BANNED && member.hearsLobby) {
            control.send(member, ControlSender.UNASKED, new Unseated(Unseated.Cause.BANNED, words));
        }
        control.send(member, ControlSender.UNASKED, new RouterMessage.Left(words));
        depart(member, cause);
    }

    void depart(Player player, LeaveCause cause) {
        if (player.appliedTo != null) {
            takeApplication(player.appliedTo, player.id);
        }
        RouterSession session = player.session;
        if (session == null) {
            return;
        }
        boolean owned = session.isOwner(player.id);
        Player heir = session.remove(player);
        if (session.journal() != null) {
            session.requireJournal().depart(player, cause);
        }
        seating.unseated(player);
        if (session.playerCount() == 0) {
            logMembership(() -> player + " is out of " + session + ", which ends");
            end(session, null, ControlSender.UNASKED);
            return;
        }
        // While the others still know the member by whom these changes are.
        publishDisowned(session, player);
        registry.update(session);
        logMembership(() -> player + " is out of " + session + (heir == null ? "" : ", which passes to " + heir));
        tellStock(
                session,
                player,
                ControlSender.UNASKED,
                new RouterMessage.MemberLeft(session.id, session.describe(player)));
        tellAll(session, new Departed(player.id, cause, heir == null ? Departed.NO_HEIR : heir.id));
        if (owned) {
            restartLagBounds(session);
            presentApplicants(session);
        }
    }

    /** Closes a session whose lasting code has been claimed again. */
    void replace(RouterSession session) {
        logMembership(() -> session + " gives way to a new one with its code");
        tellAll(session, new Unseated(Unseated.Cause.REPLACED, REPLACED));
        end(session, null, ControlSender.UNASKED);
    }

    /** Tells every member but the owner who asked for it, if one did. */
    void end(RouterSession session, @Nullable Player owner, int request) {
        end(session, request, new RouterMessage.SessionClosed(session.id, owner == null ? 0 : owner.id));
    }

    void end(RouterSession session, int request, RouterMessage.SessionClosed notice) {
        journals.close(session);
        registry.remove(session);
        control.announce(session, member -> member.id != notice.owner(), request, notice);
        for (Player member : session.members()) {
            seating.unseated(member);
        }
        turnApplicantsAway(session, ErrorCode.SESSION_NOT_FOUND, "the session has ended");
        session.releaseMemory();
    }

    void announce(Player player, Presence presence) {
        boolean away = presence == Presence.AWAY;
        boolean news = away != player.away || presence == Presence.REJOINED;
        player.away = away;
        if (news && player.session != null) {
            registry.update(player.session);
            tellOthers(player.session, player, new LobbyMessage.PresenceChanged(player.id, presence));
        }
    }

    void tellAll(RouterSession session, LobbyMessage notice) {
        control.announce(session, member -> member.hearsLobby, ControlSender.UNASKED, notice);
    }

    void logMembership(Supplier<String> line) {
        log.log(EventLog.Topic.MEMBERSHIP, line);
    }

    private void add(RouterSession session, Player player, @Nullable PropertySet properties, boolean spectates) {
        player.spectator = spectates;
        player.runsRouter = false;
        player.hearsLobby = properties != null;
        player.properties = properties == null ? PropertySet.EMPTY : PropertySet.EMPTY.with(properties);
        session.add(player);
        seating.entered(player, session);
    }

    /** What a leaver owned can be the whole store, and is nobody's lag. */
    private void publishDisowned(RouterSession session, Player leaver) {
        List<StoreEntry> entries = session.store.disown(leaver.id);
        if (!entries.isEmpty()) {
            Arrays.stream(session.members())
                    .forEach(member -> member.link().backpressure.limitLag(0, 0));
            StateMessage.Changes.inParts(leaver.id, entries).forEach(part -> control.publish(session, part));
            restartLagBounds(session);
        }
    }

    private void restartLagBounds(RouterSession session) {
        Arrays.stream(session.members()).forEach(member -> seating.introduced(member, session));
    }

    /** For an owner who has not heard of them yet. */
    private void presentApplicants(RouterSession session) {
        if (session.owner() == null) {
            turnApplicantsAway(session, ErrorCode.SESSION_CLOSED, "the session's owner has left");
        }
        session.applicants.all().forEach(application -> present(session, application));
    }

    private void present(RouterSession session, Applicants.Application application) {
        Player applicant = application.player();
        control.send(
                Objects.requireNonNull(session.owner()),
                ControlSender.UNASKED,
                new StateMessage.Applicant(
                        new MemberState(session.describe(applicant), false, application.properties()),
                        new MemberDetails(applicant.id, application.spectates(), false, applicant.account)));
    }

    private void turnApplicantsAway(RouterSession session, ErrorCode code, String wording) {
        for (Applicants.Application application : session.applicants.all()) {
            takeApplication(session, application.player().id);
            refuse(application, new RequestRefusedException(code, wording));
        }
    }

    private void tellOthers(RouterSession session, Player subject, LobbyMessage notice) {
        control.announce(
                session, member -> member.hearsLobby && member.id != subject.id, ControlSender.UNASKED, notice);
    }

    private void tellStock(RouterSession session, Player subject, int request, RouterMessage notice) {
        control.announce(session, member -> !member.hearsLobby && member.id != subject.id, request, notice);
    }

    private static WireString reason(String words) {
        return WireString.cut(words, Protocol.MAX_REASON_BYTES);
    }
}
