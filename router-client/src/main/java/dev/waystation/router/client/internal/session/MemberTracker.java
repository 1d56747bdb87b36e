package dev.waystation.router.client.internal.session;

import dev.waystation.protocol.internal.message.LeaveCause;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.MemberDetails;
import dev.waystation.protocol.internal.message.MemberState;
import dev.waystation.protocol.internal.message.Presence;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.internal.api.ApiAccess;
import dev.waystation.router.client.internal.api.EventQueue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Follows who is in a session, and turns the router's notices into events. The game's view changes only as it polls them.
 * Called with the link's monitor held.
 */
public final class MemberTracker<M> {
    // More than these take in memory, for the bound on waiting events.
    private static final int MEMBER_BYTES = 256;
    private static final int PROPERTY_BYTES = 160;

    /** The members as of the last event that the game polled. */
    public final Roster polled = new Roster();

    private final Roster live = new Roster();
    private final EventQueue<SessionListener<M>> events;
    private volatile Map<String, String> properties = Map.of();

    /** Those of the members who are about to be seated. */
    private final Map<Integer, MemberDetails> expected = new HashMap<>();

    private int liveOwner;

    MemberTracker(EventQueue<SessionListener<M>> events) {
        this.events = events;
    }

    public static int bytesOf(Map<String, String> properties) {
        int bytes = 0;
        for (Map.Entry<String, String> property : properties.entrySet()) {
            int chars = property.getKey().length() + property.getValue().length();
            bytes += PROPERTY_BYTES + Character.BYTES * chars;
        }
        return bytes;
    }

    void begin(List<MemberState> members, Map<String, String> sessionProperties) throws PayloadException {
        properties = sessionProperties;
        for (MemberState state : members) {
            polled.add(seat(state));
        }
    }

    /** As of the last event that the game polled. */
    public Map<String, String> properties() {
        return properties;
    }

    List<Member> live() {
        return live.list();
    }

    /** Of a member who is about to arrive, or of one whose game has taken the router's place. */
    void expect(MemberDetails details) {
        Member member = live.find(details.id());
        if (member == null) {
            expected.put(details.id(), details);
        } else {
            events.post(listener -> ApiAccess.get().setRunsRouter(member, details.runsRouter()));
        }
    }

    /** The id of the owner as the router last told it, or 0. */
    int liveOwner() {
        return liveOwner;
    }

    @Nullable
    Member find(int id) {
        return live.find(id);
    }

    boolean has(int id) {
        return live.find(id) != null;
    }

    public Member member(int id) throws PayloadException {
        Member member = live.find(id);
        if (member == null) {
            throw new PayloadException(Integer.toUnsignedString(id) + " is not a member of the session");
        }
        return member;
    }

    public void follow(RouterMessage notice) throws PayloadException {
        if (notice instanceof RouterMessage.MemberJoined arrival) {
            onArrived(seat(MemberState.stock(arrival.member())));
        } else if (notice instanceof LobbyMessage.Arrived arrival) {
            onArrived(seat(arrival.member()));
        } else if (notice instanceof RouterMessage.MemberLeft departure) {
            onDeparted(member(departure.member().id()), LeaveReason.UNKNOWN, null);
        } else if (notice instanceof LobbyMessage.Departed departure) {
            Member heir = departure.heir() == LobbyMessage.Departed.NO_HEIR ? null : member(departure.heir());
            onDeparted(member(departure.member()), reasonFor(departure.cause()), heir);
        } else if (notice instanceof LobbyMessage.OwnerChanged change) {
            onOwnerChanged(member(change.owner()));
        } else if (notice instanceof LobbyMessage.PresenceChanged change) {
            onPresence(member(change.member()), change.presence());
        } else if (notice instanceof LobbyMessage.SessionProperties change) {
            onProperties(change.properties().toMap());
        } else if (notice instanceof LobbyMessage.MemberProperties change) {
            onMemberProperties(member(change.member()), change.properties().toMap());
        }
    }

    private Member seat(MemberState state) throws PayloadException {
        Member member =
                ApiAccess.get().member(state, expected.remove(state.info().id()));
        liveOwner = member.isOwner() ? member.id() : liveOwner;
        if (!live.add(member)) {
            throw new PayloadException("member " + member.id() + " is in the session twice");
        }
        return member;
    }

    private static LeaveReason reasonFor(LeaveCause cause) {
        return switch (cause) {
            case LEFT -> LeaveReason.LEFT;
            case REMOVED -> LeaveReason.REMOVED;
            case BANNED -> LeaveReason.BANNED;
            case TIMED_OUT -> LeaveReason.TIMED_OUT;
            case TOO_SLOW -> LeaveReason.TOO_SLOW;
            case LOST -> LeaveReason.LOST;
        };
    }

    private void onArrived(Member member) {
        events.post(MEMBER_BYTES + bytesOf(member.properties()), listener -> {
            polled.add(member);
            listener.onMemberJoined(member);
        });
    }

    /** The heir is the owner already when the game hears of the departure, so that it never sees a session without one. */
    private void onDeparted(Member member, LeaveReason reason, @Nullable Member heir) {
        live.remove(member.id());
        liveOwner = liveOwner == member.id() ? 0 : liveOwner;
        events.post(MEMBER_BYTES, listener -> {
            polled.remove(member.id());
            if (heir != null) {
                ApiAccess.get().setOwner(heir, true);
            }
            listener.onMemberLeft(member, reason);
        });
        if (heir != null) {
            onOwnerChanged(heir);
        }
    }

    private void onOwnerChanged(Member owner) {
        liveOwner = owner.id();
        events.post(listener -> {
            polled.list().forEach(member -> ApiAccess.get().setOwner(member, member.equals(owner)));
            listener.onOwnerChanged(owner);
        });
    }

    private void onPresence(Member member, Presence presence) {
        events.post(listener -> {
            ApiAccess.get().setAway(member, presence == Presence.AWAY);
            switch (presence) {
                case AWAY -> listener.onMemberAway(member);
                case BACK -> listener.onMemberBack(member);
                case REJOINED -> listener.onMemberRejoined(member);
            }
        });
    }

    private void onProperties(Map<String, String> changed) {
        events.post(bytesOf(changed), listener -> {
            properties = changed;
            listener.onPropertiesChanged(changed);
        });
    }

    private void onMemberProperties(Member member, Map<String, String> changed) {
        events.post(bytesOf(changed), listener -> {
            ApiAccess.get().setProperties(member, changed);
            listener.onMemberPropertiesChanged(member);
        });
    }
}
