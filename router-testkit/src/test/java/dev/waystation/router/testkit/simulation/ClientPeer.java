package dev.waystation.router.testkit.simulation;

import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.testkit.Machine;
import dev.waystation.router.testkit.TestRouter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A game on the real client. */
final class ClientPeer implements Peer, SessionListener<byte[]> {
    private static final int RECEIVE_QUEUE_BYTES = 16 * 1024;

    private final Seat seat;
    private final Session<byte[]> session;
    private final List<Request<?>> requests = new ArrayList<>();

    ClientPeer(Seat seat, Machine machine, TestRouter router, int sessionId) {
        Multiplayer<byte[]> game = Multiplayer.game(BUILD)
                .player(seat.name)
                .sendQueueBytes(SEND_QUEUE_BYTES)
                .receiveQueueBytes(RECEIVE_QUEUE_BYTES)
                .network(machine.network())
                .build();
        this.seat = seat;
        this.session = sessionId == HOST
                ? game.host(router.address(), SessionOptions.named(seat.name).seats(SEATS))
                : game.join(router.address(), sessionId);
        requests.add(session.joined());
    }

    @Override
    public boolean send(int memberId, byte[] payload) {
        return session.send(memberId, payload).accepted();
    }

    @Override
    public boolean broadcast(boolean includingSelf, byte[] payload) {
        return (includingSelf ? session.broadcastIncludingSelf(payload) : session.broadcast(payload)).accepted();
    }

    @Override
    public void setLocked(boolean locked) {
        requests.add(locked ? session.lock() : session.unlock());
    }

    @Override
    public void remove(int memberId) {
        requests.add(session.remove(memberId, "out"));
    }

    @Override
    public void end() {
        requests.add(session.end());
    }

    @Override
    public void leave() {
        session.leave();
    }

    @Override
    public void poll() {
        session.poll(this);
    }

    @Override
    public boolean isIdle() {
        return session.queuedBytes() == 0 && requests.stream().allMatch(Request::isDone);
    }

    @Override
    public void onJoined(SessionListing listing) {
        Map<Integer, String> names = new LinkedHashMap<>();
        session.members().forEach(member -> names.put(member.id(), member.name()));
        seat.onJoined(listing.id(), names);
    }

    @Override
    public void onMemberJoined(Member member) {
        seat.onMemberJoined(member.id(), member.name());
    }

    @Override
    public void onMemberLeft(Member member) {
        seat.onMemberLeft(member.id());
    }

    @Override
    public void onMessage(Member from, byte[] message) {
        seat.onMessage(from.id(), message);
    }

    @Override
    public void onClosed(Reason reason) {
        Audit.require(isIdle(), () -> seat + " closed with a request still open");
        seat.onClosed(reason.kind());
    }
}
