package dev.waystation.router.core.internal.session;

import static dev.waystation.protocol.internal.message.ErrorCode.PERMISSION_DENIED;
import static dev.waystation.protocol.internal.message.ErrorCode.ROUTER_FULL;
import static dev.waystation.router.core.internal.session.RequestRefusedException.check;

import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LeaveCause;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.StateRequest;

/** What a member may change in its session, which but for its own properties takes the owner. */
final class OwnerCommands {
    private final SessionRegistry registry;
    private final JoinHandler joins;
    private final Membership membership;
    private final ControlSender control;

    OwnerCommands(SessionRegistry registry, JoinHandler joins, Membership membership, ControlSender control) {
        this.registry = registry;
        this.joins = joins;
        this.membership = membership;
        this.control = control;
    }

    void setOpen(Player player, int request, ClientMessage.SetOpen setOpen) throws RequestRefusedException {
        RouterSession session = requireOwned(player, setOpen.session());
        session.setLocked(!setOpen.open());
        registry.update(session);
        membership.logMembership(() -> player + (setOpen.open() ? " unlocked " : " locked ") + session);
        confirm(player, request, session.isOpen() ? "session open" : "session closed");
    }

    void unregister(Player player, int request, ClientMessage.Unregister unregister) throws RequestRefusedException {
        RouterSession session = requireOwned(player, unregister.session());
        membership.logMembership(() -> player + " ended " + session);
        confirm(player, request, "session unregistered");
        membership.end(session, player, request);
    }

    void remove(Player player, int request, ClientMessage.Remove remove) throws RequestRefusedException {
        Player target = requireRemovable(player, remove.target());
        membership.logMembership(() -> player + " removed " + target + ": " + remove.reason());
        confirm(player, request, "member removed");
        membership.expel(target, LeaveCause.REMOVED, remove.reason());
    }

    /** Other members with the same account or address keep their seats. */
    void ban(Player player, int request, LobbyRequest.Ban ban) throws RequestRefusedException {
        Player target = requireRemovable(player, ban.target());
        player.requireSession().bans.add(target, player);
        membership.logMembership(() -> player + " banned " + target + ": " + ban.reason());
        confirm(player, request, "member banned");
        membership.expel(target, LeaveCause.BANNED, ban.reason());
    }

    void transferOwnership(Player player, int request, LobbyRequest.HandOver handOver) throws RequestRefusedException {
        RouterSession session = requireOwner(player, player.requireSession());
        Player heir = session.requireMember(handOver.target());
        check(heir.hearsLobby, PERMISSION_DENIED, "that player's game could not be told that it owns the session");
        check(!heir.spectator, PERMISSION_DENIED, "a spectator cannot own the session");
        if (!session.isOwner(heir.id)) {
            membership.logMembership(() -> player + " handed " + session + " to " + heir);
            membership.passOwnership(session, heir);
        }
        confirm(player, request, "session handed over");
    }

    void answerApplicant(Player player, int request, StateRequest.Admit answer) throws RequestRefusedException {
        joins.decide(requireOwner(player, player.requireSession()), answer);
        confirm(player, request, answer.admitted() ? "applicant admitted" : "applicant refused");
    }

    void setSessionProperties(Player player, int request, PropertySet changes) throws RequestRefusedException {
        RouterSession session = requireOwner(player, player.requireSession());
        PropertySet changed = apply(session.properties, changes);
        if (!changed.equals(session.properties)) {
            session.properties = changed;
            registry.update(session);
            membership.tellAll(session, new LobbyMessage.SessionProperties(changed));
        }
        confirm(player, request, "properties set");
    }

    void setMemberProperties(Player player, int request, PropertySet changes) throws RequestRefusedException {
        RouterSession session = player.requireSession();
        check(!player.spectator, PERMISSION_DENIED, "a spectator cannot write");
        PropertySet changed = apply(player.properties, changes);
        if (!changed.equals(player.properties)) {
            player.properties = changed;
            membership.tellAll(session, new LobbyMessage.MemberProperties(player.id, changed));
        }
        confirm(player, request, "properties set");
    }

    private void confirm(Player player, int request, String words) {
        control.send(player, request, new RouterMessage.Ok(words));
    }

    private static PropertySet apply(PropertySet properties, PropertySet changes) throws RequestRefusedException {
        try {
            return properties.with(changes);
        } catch (IllegalArgumentException tooMuch) {
            throw new RequestRefusedException(ROUTER_FULL, String.valueOf(tooMuch.getMessage()));
        }
    }

    /** Id 0 stands for the player's own session. */
    private RouterSession requireOwned(Player player, int id) throws RequestRefusedException {
        return requireOwner(
                player, id == 0 && player.session != null ? player.session : joins.requireStockSession(player, id));
    }

    private static Player requireRemovable(Player player, int target) throws RequestRefusedException {
        RouterSession session = requireOwner(player, player.requireSession());
        check(!session.isOwner(target), PERMISSION_DENIED, "the owner cannot be removed; leave instead");
        return session.requireMember(target);
    }

    private static RouterSession requireOwner(Player player, RouterSession session) throws RequestRefusedException {
        check(session.isOwner(player.id), PERMISSION_DENIED, "only the session's owner may do that");
        return session;
    }
}
