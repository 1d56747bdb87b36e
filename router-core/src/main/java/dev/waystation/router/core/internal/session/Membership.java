package dev.waystation.router.core.internal.session;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.LeaveCause;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.LobbyMessage.Departed;
import dev.waystation.protocol.internal.message.LobbyMessage.Unseated;
import dev.waystation.protocol.internal.message.MemberInfo;
import dev.waystation.protocol.internal.message.MemberState;
import dev.waystation.protocol.internal.message.Presence;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.router.core.internal.memory.Chunk;
import dev.waystation.router.core.internal.port.EventLog;
import java.util.Arrays;
import java.util.List;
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

    private final WireString routerId;
    private final SessionRegistry registry;
    private final Seating seating;
    private final ControlSender control;
    private final EventLog log;

    Membership(WireString routerId, SessionRegistry registry, Seating seating, ControlSender control, EventLog log) {
        this.routerId = routerId;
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
        add(session, creator, properties);
        registry.add(session);
        logMembership(() -> creator + " created " + session);
        introduce(session, creator, request, new RouterMessage.Registered(session.describe(routerId)));
    }

    /** The properties are as for {@link #open}. */
    void admit(RouterSession session, Player player, int request, @Nullable PropertySet properties)
            throws RequestRefusedException {
        requireRoom(session, player);
        add(session, player, properties);
        registry.update(session);
        logMembership(() -> player + " joined " + session);
        introduce(session, player, request);
        tellStock(session, player, request, new RouterMessage.MemberJoined(session.id, session.describe(player)));
        tellOthers(session, player, new LobbyMessage.Arrived(session.stateOf(player)));
    }

    /** To be called before anything is changed for a player who is about to be introduced. */
    void requireRoom(RouterSession session, Player player) throws RequestRefusedException {
        control.requireRoom(player, session.links, session.introductionBytes());
    }

    void introduce(RouterSession session, Player member, int request) {
        introduce(session, member, request, new RouterMessage.Joined(session.describe(routerId)));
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
        RouterSession session = player.session;
        if (session == null) {
            return;
        }
        Player heir = session.remove(player);
        seating.unseated(player);
        if (session.members().length == 0) {
            registry.remove(session);
            logMembership(() -> player + " is out of " + session + ", which ends");
            return;
        }
        registry.update(session);
        logMembership(() -> player + " is out of " + session + (heir == null ? "" : ", which passes to " + heir));
        tellStock(
                session,
                player,
                ControlSender.UNASKED,
                new RouterMessage.MemberLeft(session.id, session.describe(player)));
        tellAll(session, new Departed(player.id, cause, heir == null ? Departed.NO_HEIR : heir.id));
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
        registry.remove(session);
        control.announce(session, member -> member.id != notice.owner(), request, notice);
        for (Player member : session.members()) {
            seating.unseated(member);
        }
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

    private void add(RouterSession session, Player player, @Nullable PropertySet properties) {
        player.hearsLobby = properties != null;
        player.properties = properties == null ? PropertySet.EMPTY : PropertySet.EMPTY.with(properties);
        session.add(player);
        seating.entered(player, session);
    }

    private void introduce(RouterSession session, Player member, int request, RouterMessage stockAnswer) {
        List<Player> members = Arrays.asList(session.members());
        if (member.hearsLobby) {
            List<MemberState> states = members.stream().map(session::stateOf).toList();
            int last = states.size() - 1;
            if (states.size() < SharedRoster.MIN_MEMBERS) {
                control.send(member, request, seated(session, states));
            } else {
                List<Chunk> others = session.roster.of(states.subList(0, last), session.links.log);
                control.sendSeated(member, request, seated(session, List.of()), others, states.get(last));
            }
        } else {
            List<MemberInfo> infos = members.stream().map(session::describe).toList();
            control.send(member, request, stockAnswer);
            control.send(member, request, new RouterMessage.MemberList(session.id, infos));
        }
    }

    private LobbyMessage.Seated seated(RouterSession session, List<MemberState> members) {
        SessionSettings settings = session.settings;
        return new LobbyMessage.Seated(session.listing(routerId), settings.code(), settings.graceMillis(), members);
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
