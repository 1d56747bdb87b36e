package dev.waystation.router.core.internal;

import dev.waystation.protocol.internal.ClientMessage;
import dev.waystation.protocol.internal.ErrorCode;
import dev.waystation.protocol.internal.MemberInfo;
import dev.waystation.protocol.internal.SessionInfo;
import dev.waystation.protocol.internal.WireString;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A session's members and its lock. */
final class Session {
    private static final int NO_OWNER = 0;

    final int id;
    final WireString build;
    private final WireString name;
    private final WireString hostName;
    private final int seats;
    private final long memberLimit;

    /** In joining order. Replaced on every change, since it is read far more often. */
    private Player[] members = {};

    private int ownerId;
    private boolean locked;

    // The members whose input waits for the flush, linked through their connections.
    private @Nullable Connection firstUnread;
    private @Nullable Connection lastUnread;

    Session(int id, ClientMessage.Register request, Player owner, long memberLimit) {
        this.id = id;
        this.name = request.name();
        this.hostName = request.hostName().or(owner.name);
        this.build = request.build();
        this.seats = request.seats();
        this.memberLimit = memberLimit;
        this.ownerId = owner.id;
        add(owner);
    }

    /** The caller must not change it. */
    Player[] members() {
        return members;
    }

    /** Returns whether it is the only one. */
    boolean addUnread(Connection member) {
        Connection last = lastUnread;
        lastUnread = member;
        if (last == null) {
            firstUnread = member;
        } else {
            last.nextUnread = member;
        }
        return last == null;
    }

    @Nullable
    Connection takeUnread() {
        Connection first = firstUnread;
        if (first != null) {
            firstUnread = first.nextUnread;
            lastUnread = firstUnread == null ? null : lastUnread;
            first.nextUnread = null;
        }
        return first;
    }

    Player requireMember(int playerId) throws Refusal {
        for (Player member : members) {
            if (member.id == playerId) {
                return member;
            }
        }
        throw new Refusal(
                ErrorCode.TARGET_NOT_FOUND, "player " + Integer.toUnsignedString(playerId) + " is not in this session");
    }

    boolean isOwner(int playerId) {
        return ownerId != NO_OWNER && playerId == ownerId;
    }

    boolean isLocked() {
        return locked;
    }

    void setLocked(boolean locked) {
        this.locked = locked;
    }

    boolean hasFreeSeat() {
        return members.length < seats;
    }

    boolean isAtMemberLimit() {
        return members.length >= memberLimit;
    }

    boolean isOpen() {
        return !locked && hasFreeSeat() && !isAtMemberLimit();
    }

    void add(Player player) {
        members = Arrays.copyOf(members, members.length + 1);
        members[members.length - 1] = player;
        player.session = this;
    }

    /** Without its owner a session stays locked for good, and goes on routing. */
    void remove(Player player) {
        members =
                Arrays.stream(members).filter(member -> member.id != player.id).toArray(Player[]::new);
        player.session = null;
        if (isOwner(player.id)) {
            ownerId = NO_OWNER;
            locked = true;
        }
    }

    SessionInfo describe(WireString routerId) {
        return new SessionInfo(id, routerId, name, hostName, members.length, seats, build, isOpen());
    }

    MemberInfo describe(Player player) {
        return new MemberInfo(player.id, player.name, build, isOwner(player.id));
    }

    List<MemberInfo> describeMembers() {
        return Arrays.stream(members).map(this::describe).toList();
    }

    /** Safe for a log. */
    @Override
    public String toString() {
        return "session " + name + " " + Integer.toUnsignedString(id);
    }
}
