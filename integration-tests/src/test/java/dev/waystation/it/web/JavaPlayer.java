package dev.waystation.it.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.support.Patience;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.service.Router;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** A player on the JVM, who notes all that it is told. */
final class JavaPlayer implements SessionListener<String>, AutoCloseable {
    final Session<String> session;
    final List<String> messages = new ArrayList<>();
    final List<String> notices = new ArrayList<>();

    JavaPlayer(Session<String> session) throws Exception {
        this.session = session;
        session.joined().await();
    }

    static Multiplayer.Builder<String> named(String name, String build) {
        return Multiplayer.game(build).player(name).timeout(Patience.DEADLINE).messages(Codec.text());
    }

    static String webSocketOf(Router router) {
        return "ws://127.0.0.1:" + router.webSocketPort().orElseThrow();
    }

    String code() {
        return session.invite().orElseThrow().code();
    }

    void pollUntil(String what, BooleanSupplier done) {
        Patience.await(what).until(() -> {
            session.poll(this);
            return done.getAsBoolean();
        });
    }

    void awaitMessages(String... expected) {
        pollUntil("the messages", () -> messages.size() >= expected.length);
        assertThat(messages).containsExactly(expected);
    }

    void awaitNotice(String notice) {
        pollUntil(notice, () -> notices.contains(notice));
    }

    @Override
    public void onMessage(Member from, String message) {
        messages.add(message);
    }

    @Override
    public void onMemberJoined(Member member) {
        notices.add(member.name() + " joined");
    }

    @Override
    public void onMemberAway(Member member) {
        notices.add(member.name() + " away");
    }

    @Override
    public void onMemberBack(Member member) {
        notices.add(member.name() + " back");
    }

    @Override
    public void onMemberRejoined(Member member) {
        notices.add(member.name() + " rejoined");
    }

    @Override
    public void onMemberLeft(Member member, LeaveReason reason) {
        notices.add(member.name() + " " + reason);
    }

    @Override
    public void close() {
        session.close();
    }
}
