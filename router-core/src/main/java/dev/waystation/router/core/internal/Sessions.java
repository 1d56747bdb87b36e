package dev.waystation.router.core.internal;

import static dev.waystation.protocol.internal.ErrorCode.ALREADY_IN_SESSION;
import static dev.waystation.protocol.internal.ErrorCode.ALREADY_REGISTERED;
import static dev.waystation.protocol.internal.ErrorCode.BUILD_MISMATCH;
import static dev.waystation.protocol.internal.ErrorCode.INVALID_MESSAGE;
import static dev.waystation.protocol.internal.ErrorCode.PERMISSION_DENIED;
import static dev.waystation.protocol.internal.ErrorCode.ROUTER_FULL;
import static dev.waystation.protocol.internal.ErrorCode.SESSION_CLOSED;
import static dev.waystation.protocol.internal.ErrorCode.SESSION_FULL;
import static dev.waystation.protocol.internal.ErrorCode.SESSION_NOT_FOUND;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.ClientMessage;
import dev.waystation.protocol.internal.ErrorCode;
import dev.waystation.protocol.internal.FrameHeader;
import dev.waystation.protocol.internal.Kind;
import dev.waystation.protocol.internal.LeaveCause;
import dev.waystation.protocol.internal.PayloadException;
import dev.waystation.protocol.internal.PayloadReader;
import dev.waystation.protocol.internal.RouterMessage;
import dev.waystation.protocol.internal.SessionInfo;
import dev.waystation.protocol.internal.WireString;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** The requests of greeted players. The order of the checks in each is part of the protocol. */
final class Sessions {
    private static final WireString LEFT = WireString.cut("left session", Protocol.MAX_REASON_BYTES);
    private static final WireString REMOVED = WireString.cut("removed from session", Protocol.MAX_REASON_BYTES);

    /** Oldest first, which is how they are listed. */
    private final Map<Integer, Session> byId = new LinkedHashMap<>();

    private final WireString routerId;
    private final Limits limits;
    private final RandomGenerator random;
    private final Messenger messenger;
    private final Counters counters;
    private final EventLog log;

    Sessions(
            WireString routerId,
            Limits limits,
            RandomGenerator random,
            Messenger messenger,
            Counters counters,
            EventLog log) {
        this.routerId = routerId;
        this.limits = limits;
        this.random = random;
        this.messenger = messenger;
        this.counters = counters;
        this.log = log;
    }

    int count() {
        return byId.size();
    }

    void handle(Player player, Kind kind, FrameHeader header, PayloadReader payload) throws Refusal, PayloadException {
        int request = header.request();
        switch (kind) {
            case HELLO -> throw new Refusal(ALREADY_REGISTERED, "you have said HELLO already");
            case REGISTER_SESSION -> {
                requireNoSession(player);
                register(player, request, ClientMessage.Register.read(payload));
            }
            case JOIN_SESSION -> {
                requireNoSession(player);
                Session session = requireSession(header.session());
                join(player, request, session, ClientMessage.Join.read(header, payload));
            }
            case LIST_SESSIONS -> list(player, request);
            case LEAVE_SESSION -> leave(player, request);
            case SET_SESSION_OPEN -> setOpen(player, request, ClientMessage.SetOpen.read(header));
            case UNREGISTER_SESSION -> unregister(player, request, ClientMessage.Unregister.read(header));
            case REMOVE_MEMBER -> remove(player, request, ClientMessage.Remove.read(header, payload));
            default -> throw new Refusal(INVALID_MESSAGE, "only a router sends " + kind);
        }
    }

    /** Takes a player out of its session, if it has one, and tells the other members. */
    void depart(Player player, LeaveCause cause) {
        Session session = player.session;
        if (session == null) {
            return;
        }
        session.remove(player);
        messenger.releaseSendersTo(player);
        if (session.members().length == 0) {
            byId.remove(session.id);
        }
        logMembership(() -> player + " is out of " + session + (byId.containsKey(session.id) ? "" : ", which ends"));
        messenger.announce(
                session, player, Messenger.UNASKED, new RouterMessage.MemberLeft(session.id, session.describe(player)));
    }

    private void register(Player player, int request, ClientMessage.Register register) throws Refusal {
        check(!register.name().isEmpty(), INVALID_MESSAGE, "the session needs a name");
        check(register.seats() > 0, INVALID_MESSAGE, "the session needs at least one seat");
        check(!register.build().isEmpty(), BUILD_MISMATCH, "the session needs a build");
        if (byId.size() >= limits.get(Limit.SESSIONS)) {
            counters.increment(Counter.REFUSED_SESSIONS);
            throw new Refusal(
                    ROUTER_FULL, "the router is at its limit of " + byId.size() + " sessions; try again later");
        }
        Session session = new Session(unusedId(), register, player, limits.get(Limit.SESSION_MEMBERS));
        byId.put(session.id, session);
        logMembership(() -> player + " created " + session);
        messenger.send(player, request, new RouterMessage.Registered(session.describe(routerId)));
        messenger.send(player, request, new RouterMessage.MemberList(session.id, session.describeMembers()));
    }

    private void list(Player player, int request) {
        List<SessionInfo> open = byId.values().stream()
                .filter(Session::isOpen)
                .map(session -> session.describe(routerId))
                .toList();
        messenger.send(player, request, new RouterMessage.SessionList(open));
    }

    private void join(Player player, int request, Session session, ClientMessage.Join join) throws Refusal {
        if (!join.build().equals(session.build)) {
            throw new Refusal(BUILD_MISMATCH, "the session is for " + session.build + ", and you have " + join.build());
        }
        check(!session.isLocked(), SESSION_CLOSED, "the session is locked");
        check(session.hasFreeSeat(), SESSION_FULL, "the session is full");
        if (session.isAtMemberLimit()) {
            counters.increment(Counter.REFUSED_MEMBERS);
            throw new Refusal(SESSION_FULL, "the router allows " + session.members().length + " members in a session");
        }
        session.add(player);
        logMembership(() -> player + " joined " + session);
        messenger.send(player, request, new RouterMessage.Joined(session.describe(routerId)));
        messenger.send(player, request, new RouterMessage.MemberList(session.id, session.describeMembers()));
        messenger.announce(
                session, player, request, new RouterMessage.MemberJoined(session.id, session.describe(player)));
    }

    private void leave(Player player, int request) throws Refusal {
        player.requireSession();
        messenger.send(player, request, new RouterMessage.Left(LEFT));
        depart(player, LeaveCause.LEFT);
    }

    private void setOpen(Player player, int request, ClientMessage.SetOpen setOpen) throws Refusal {
        Session session = requireOwned(player, setOpen.session());
        session.setLocked(!setOpen.open());
        logMembership(() -> player + (setOpen.open() ? " unlocked " : " locked ") + session);
        messenger.send(player, request, new RouterMessage.Ok(session.isOpen() ? "session open" : "session closed"));
    }

    private void unregister(Player player, int request, ClientMessage.Unregister unregister) throws Refusal {
        Session session = requireOwned(player, unregister.session());
        byId.remove(session.id);
        for (Player member : session.members()) {
            member.session = null;
        }
        logMembership(() -> player + " ended " + session);
        messenger.send(player, request, new RouterMessage.Ok("session unregistered"));
        messenger.announce(session, player, request, new RouterMessage.SessionClosed(session.id, player.id));
        for (Player member : session.members()) {
            messenger.releaseSendersTo(member);
        }
    }

    private void remove(Player player, int request, ClientMessage.Remove remove) throws Refusal {
        Session session = player.requireSession();
        requireOwner(player, session);
        check(!session.isOwner(remove.target()), PERMISSION_DENIED, "the owner cannot be removed; leave instead");
        Player target = session.requireMember(remove.target());
        WireString reason = remove.reason().or(REMOVED);
        logMembership(() -> player + " removed " + target + ": " + reason);
        messenger.send(player, request, new RouterMessage.Ok("member removed"));
        messenger.send(target, Messenger.UNASKED, new RouterMessage.Left(reason));
        depart(target, LeaveCause.REMOVED);
    }

    /** Id 0 stands for the player's own session. */
    private Session requireOwned(Player player, int id) throws Refusal {
        Session session = id == 0 && player.session != null ? player.session : requireSession(id);
        requireOwner(player, session);
        return session;
    }

    private Session requireSession(int id) throws Refusal {
        Session session = byId.get(id);
        if (session == null) {
            throw new Refusal(SESSION_NOT_FOUND, "there is no such session; it may have ended");
        }
        return session;
    }

    private static void requireOwner(Player player, Session session) throws Refusal {
        check(session.isOwner(player.id), PERMISSION_DENIED, "only the session's owner may do that");
    }

    private static void requireNoSession(Player player) throws Refusal {
        check(player.session == null, ALREADY_IN_SESSION, "you are in a session already; leave it first");
    }

    private static void check(boolean condition, ErrorCode code, String wording) throws Refusal {
        if (!condition) {
            throw new Refusal(code, wording);
        }
    }

    private int unusedId() {
        int id;
        do {
            id = random.nextInt();
        } while (id == 0 || byId.containsKey(id));
        return id;
    }

    private void logMembership(Supplier<String> line) {
        log.log(EventLog.Topic.MEMBERSHIP, line);
    }
}
