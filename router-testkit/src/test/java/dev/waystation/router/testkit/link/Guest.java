package dev.waystation.router.testkit.link;

import dev.waystation.router.client.Codec;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.testkit.Machine;
import java.util.ArrayList;
import java.util.List;

/** A session that chats in text, and all that it hears of links and members. */
final class Guest implements SessionListener<String> {
    final Session<String> session;
    Reason closed;
    private final List<String> events = new ArrayList<>();

    Guest(Session<String> session) throws Exception {
        this.session = session;
        session.joined().await();
    }

    static Multiplayer.Builder<String> on(Machine machine) {
        return Multiplayer.game("chat/1")
                .player(machine.name())
                .messages(Codec.text())
                .network(machine.network());
    }

    /** What has happened since the last call. */
    List<String> heard() {
        session.poll(this);
        List<String> heard = List.copyOf(events);
        events.clear();
        return heard;
    }

    @Override
    public void onMessage(Member from, String message) {
        events.add(message);
    }

    @Override
    public void onInterrupted(Reason reason) {
        events.add("interrupted");
    }

    @Override
    public void onResumed() {
        events.add("resumed");
    }

    @Override
    public void onMemberAway(Member member) {
        events.add(member.name() + " away");
    }

    @Override
    public void onMemberBack(Member member) {
        events.add(member.name() + " back");
    }

    @Override
    public void onMemberRejoined(Member member) {
        events.add(member.name() + " rejoined");
    }

    @Override
    public void onMemberLeft(Member member, LeaveReason reason) {
        events.add(member.name() + " " + reason);
    }

    @Override
    public void onClosed(Reason reason) {
        closed = reason;
        events.add(reason.kind().name());
    }
}
