package dev.waystation.it.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionListing;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A session's events, one line each. */
final class Transcript implements SessionListener<String> {
    final List<String> lines = new CopyOnWriteArrayList<>();

    /** Polls up to the closed event, and checks that nothing follows it. */
    static List<String> of(Session<String> session) throws InterruptedException {
        Transcript transcript = new Transcript();
        Table.pollUntil(session, transcript, transcript::isClosed);
        assertThat(session.awaitEvent(Table.PATIENCE))
                .as("an event follows the last")
                .isFalse();
        return transcript.lines;
    }

    boolean isClosed() {
        return !lines.isEmpty() && lines.get(lines.size() - 1).startsWith("closed ");
    }

    @Override
    public void onJoined(SessionListing session) {
        lines.add("joined " + session.name());
    }

    @Override
    public void onMessage(Member from, String message) {
        lines.add(from.name() + ": " + message);
    }

    @Override
    public void onUnreadable(Member from, Exception problem) {
        lines.add(from.name() + " is unreadable");
    }

    @Override
    public void onMemberJoined(Member member) {
        lines.add("+" + member.name());
    }

    @Override
    public void onMemberLeft(Member member, LeaveReason reason) {
        lines.add("-" + member.name());
    }

    @Override
    public void onRequestDone(Request<?> request) {
        lines.add(request + request.failure().map(reason -> " " + reason.kind()).orElse(" done"));
    }

    @Override
    public void onClosed(Reason reason) {
        lines.add("closed " + reason.kind());
    }
}
