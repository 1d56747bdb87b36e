package dev.waystation.router.testkit;

import dev.waystation.router.client.Codec;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import java.util.ArrayList;
import java.util.List;

/** A session that chats in text, and what it has heard. */
record Player(Session<String> session, List<String> events) implements SessionListener<String> {
    Player(Session<String> session) {
        this(session, new ArrayList<>());
    }

    static Multiplayer<String> on(Machine machine) {
        return Multiplayer.game("chat/1")
                .player(machine.name())
                .messages(Codec.text())
                .network(machine.network())
                .build();
    }

    List<String> heard() {
        session.poll(this);
        return events;
    }

    @Override
    public void onMessage(Member from, String message) {
        events.add(from.name() + ": " + message);
    }

    @Override
    public void onMemberLeft(Member member, LeaveReason reason) {
        events.add(member.name() + " left");
    }

    @Override
    public void onClosed(Reason reason) {
        events.add(reason.kind().name());
    }
}
