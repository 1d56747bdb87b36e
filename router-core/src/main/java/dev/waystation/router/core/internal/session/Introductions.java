package dev.waystation.router.core.internal.session;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.link.LinkState;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.MemberDetails;
import dev.waystation.protocol.internal.message.MemberInfo;
import dev.waystation.protocol.internal.message.MemberState;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.SessionInfo;
import dev.waystation.protocol.internal.message.StateMessage;
import dev.waystation.protocol.internal.message.SurvivalMessage;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.memory.Chunk;
import java.util.Arrays;
import java.util.List;

/** Tells a member who has joined or rejoined all that it needs to know, in the words that it knows. */
final class Introductions {
    private final WireString routerId;
    private final LoopState loop;
    private final Seating seating;
    private final ControlSender control;

    Introductions(WireString routerId, LoopState loop, Seating seating, ControlSender control) {
        this.routerId = routerId;
        this.loop = loop;
        this.seating = seating;
        this.control = control;
    }

    /** To be called before anything is changed for a player who is about to be introduced. */
    void requireRoom(RouterSession session, Player player) throws RequestRefusedException {
        long bytes = Feature.SHARED_STATE.isIn(player.features) ? session.store.heldBytes() : 0;
        for (Player member : session.members()) {
            bytes += member.name.size() + member.account.size() + member.properties.wireSize();
        }
        control.requireRoom(player, session.links, bytes);
    }

    void introduce(RouterSession session, Player member, int request, boolean created) {
        List<Player> members = Arrays.asList(session.members());
        if (!member.hearsLobby) {
            SessionInfo info = session.describe(routerId);
            List<MemberInfo> infos = members.stream().map(session::describe).toList();
            control.send(
                    member, request, created ? new RouterMessage.Registered(info) : new RouterMessage.Joined(info));
            control.send(member, request, new RouterMessage.MemberList(session.id, infos));
            return;
        }
        Journal journal = session.journal();
        if (journal != null) {
            journal.enter(member);
            control.send(member, ControlSender.UNASKED, new SurvivalMessage.Surviving(member.id));
        }
        if (member.sharesState()) {
            sendSharedState(session, member);
        }
        List<MemberState> states = members.stream().map(session::stateOf).toList();
        int last = states.size() - 1;
        if (states.size() < SharedRoster.MIN_MEMBERS) {
            control.send(member, request, seated(session, states));
        } else {
            List<Chunk> others = session.roster.of(states.subList(0, last), session.links.log);
            control.sendSeated(member, request, seated(session, List.of()), others, states.get(last));
        }
        seating.introduced(member, session);
    }

    private void sendSharedState(RouterSession session, Player member) {
        List<MemberDetails> details = Arrays.stream(session.members())
                .map(Player::details)
                .filter(each -> !each.isPlain())
                .toList();
        long time = NANOSECONDS.toMicros(loop.clock() - session.startedAt());
        control.send(
                member,
                ControlSender.UNASKED,
                new StateMessage.SessionDetails(session.rules(), time, LinkState.micros(loop.clock()), details));
        for (StateMessage.Changes part :
                StateMessage.Changes.inParts(StateMessage.Changes.NOBODY, session.store.entries())) {
            control.send(member, ControlSender.UNASKED, part);
        }
    }

    private LobbyMessage.Seated seated(RouterSession session, List<MemberState> members) {
        SessionSettings settings = session.settings;
        return new LobbyMessage.Seated(session.listing(routerId), settings.code(), settings.graceMillis(), members);
    }
}
