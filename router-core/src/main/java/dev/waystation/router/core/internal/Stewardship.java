package dev.waystation.router.core.internal;

import static dev.waystation.protocol.internal.message.ErrorCode.PERMISSION_DENIED;
import static dev.waystation.protocol.internal.message.ErrorCode.ROUTER_FULL;
import static dev.waystation.router.core.internal.Refusal.check;

import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LeaveCause;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.RouterMessage;

/** What a member may change in its session, which but for its own properties takes the owner. */
final class Stewardship {
    private final Catalog catalog;
    private final Joining joining;
    private final Usher usher;
    private final Messenger messenger;

    Stewardship(Catalog catalog, Joining joining, Usher usher, Messenger messenger) {
        this.catalog = catalog;
        this.joining = joining;
        this.usher = usher;
        this.messenger = messenger;
    }

    void setOpen(Player player, int request, ClientMessage.SetOpen setOpen) throws Refusal {
        Session session = requireOwned(player, setOpen.session());
        session.setLocked(!setOpen.open());
        catalog.update(session);
        usher.logMembership(() -> player + (setOpen.open() ? " unlocked " : " locked ") + session);
        confirm(player, request, session.isOpen() ? "session open" : "session closed");
    }

    void unregister(Player player, int request, ClientMessage.Unregister unregister) throws Refusal {
        Session session = requireOwned(player, unregister.session());
        usher.logMembership(() -> player + " ended " + session);
        confirm(player, request, "session unregistered");
        usher.end(session, player, request);
    }

    void remove(Player player, int request, ClientMessage.Remove remove) throws Refusal {
        Player target = requireRemovable(player, remove.target());
        usher.logMembership(() -> player + " removed " + target + ": " + remove.reason());
        confirm(player, request, "member removed");
        usher.expel(target, LeaveCause.REMOVED, remove.reason());
    }

    /** Other members from the same address keep their seats. */
    void ban(Player player, int request, LobbyRequest.Ban ban) throws Refusal {
        Player target = requireRemovable(player, ban.target());
        player.requireSession().bans.add(Origin.of(target.address()));
        usher.logMembership(() -> player + " banned " + target + ": " + ban.reason());
        confirm(player, request, "member banned");
        usher.expel(target, LeaveCause.BANNED, ban.reason());
    }

    void handOver(Player player, int request, LobbyRequest.HandOver handOver) throws Refusal {
        Session session = requireOwner(player, player.requireSession());
        Player heir = session.requireMember(handOver.target());
        check(heir.hearsLobby, PERMISSION_DENIED, "that player's game could not be told that it owns the session");
        if (!session.isOwner(heir.id)) {
            session.setOwner(heir);
            catalog.update(session);
            usher.logMembership(() -> player + " handed " + session + " to " + heir);
            usher.tellAll(session, new LobbyMessage.OwnerChanged(heir.id));
        }
        confirm(player, request, "session handed over");
    }

    void setSessionProperties(Player player, int request, PropertySet changes) throws Refusal {
        Session session = requireOwner(player, player.requireSession());
        PropertySet changed = apply(session.properties, changes);
        if (!changed.equals(session.properties)) {
            session.properties = changed;
            catalog.update(session);
            usher.tellAll(session, new LobbyMessage.SessionProperties(changed));
        }
        confirm(player, request, "properties set");
    }

    void setMemberProperties(Player player, int request, PropertySet changes) throws Refusal {
        Session session = player.requireSession();
        PropertySet changed = apply(player.properties, changes);
        if (!changed.equals(player.properties)) {
            player.properties = changed;
            usher.tellAll(session, new LobbyMessage.MemberProperties(player.id, changed));
        }
        confirm(player, request, "properties set");
    }

    private void confirm(Player player, int request, String words) {
        messenger.send(player, request, new RouterMessage.Ok(words));
    }

    private static PropertySet apply(PropertySet properties, PropertySet changes) throws Refusal {
        try {
            return properties.with(changes);
        } catch (IllegalArgumentException tooMuch) {
            throw new Refusal(ROUTER_FULL, String.valueOf(tooMuch.getMessage()));
        }
    }

    /** Id 0 stands for the player's own session. */
    private Session requireOwned(Player player, int id) throws Refusal {
        return requireOwner(
                player, id == 0 && player.session != null ? player.session : joining.requireStockSession(player, id));
    }

    private static Player requireRemovable(Player player, int target) throws Refusal {
        Session session = requireOwner(player, player.requireSession());
        check(!session.isOwner(target), PERMISSION_DENIED, "the owner cannot be removed; leave instead");
        return session.requireMember(target);
    }

    private static Session requireOwner(Player player, Session session) throws Refusal {
        check(session.isOwner(player.id), PERMISSION_DENIED, "only the session's owner may do that");
        return session;
    }
}
