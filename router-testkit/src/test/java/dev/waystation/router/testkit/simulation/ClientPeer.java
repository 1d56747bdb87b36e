package dev.waystation.router.testkit.simulation;

import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Network;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.Ticket;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;

/** A game on the real client. */
final class ClientPeer implements Peer, SessionListener<byte[]> {
    /**
     * A member's property that counts its rejoins. A game crashes again only once that has been stored, so whoever is told
     * of a rejoin knows which life begins.
     */
    private static final String LIFE = "life";

    private final Seat seat;
    private final Session<byte[]> session;
    private final List<Request<?>> requests = new ArrayList<>();
    private boolean interrupted;

    ClientPeer(Seat seat, Network network, Function<Multiplayer<byte[]>, Session<byte[]>> entry) {
        this.seat = seat;
        this.session = entry.apply(Multiplayer.game(BUILD)
                .player(seat.name)
                .sendQueueBytes(SEND_QUEUE_BYTES)
                .receiveQueueBytes(16 * 1024)
                .network(network)
                .build());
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
    public void useLobby(int memberId, SplittableRandom random) {
        Map<String, String> change = Map.of("colour", Integer.toString(random.nextInt(1000)));
        requests.add(
                switch (random.nextInt(8)) {
                    case 0 -> session.ban(memberId, "out for good");
                    case 1, 2 -> session.handOver(memberId);
                    case 3, 4 -> session.setProperties(change);
                    default -> session.setPlayerProperties(change);
                });
    }

    @Override
    public Optional<Ticket> ticket() {
        return seat.isSeated() && lifeOf(session.self()) == seat.life() ? session.ticket() : Optional.empty();
    }

    @Override
    public boolean isInterrupted() {
        return session.isInterrupted();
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
        session.members().stream().filter(Member::isAway).forEach(member -> seat.away.add(seat.member(member.id())));
        seat.owner = session.self().isOwner();
        seat.invite = session.invite().orElse(null);
        if (seat.life() > 0) {
            requests.add(session.setPlayerProperties(Map.of(LIFE, Integer.toString(seat.life()))));
        }
    }

    @Override
    public void onMemberJoined(Member member) {
        seat.onMemberJoined(member.id(), member.name());
    }

    @Override
    public void onMemberLeft(Member member, LeaveReason reason) {
        seat.onMemberLeft(member.id(), reason);
    }

    @Override
    public void onMemberAway(Member member) {
        seat.onPresence(member.id(), true);
    }

    @Override
    public void onMemberBack(Member member) {
        seat.onPresence(member.id(), false);
    }

    @Override
    public void onMemberRejoined(Member member) {
        seat.onRejoined(member.id(), lifeOf(member) + 1);
    }

    @Override
    public void onOwnerChanged(Member owner) {
        seat.owner = session.self().isOwner();
        seat.ledger.note(Situation.OWNER_CHANGED);
        seat.see(new Event.NewOwner(seat.member(owner.id())));
    }

    @Override
    public void onPropertiesChanged(Map<String, String> properties) {
        seat.ledger.note(Situation.PROPERTIES_CHANGED);
        seat.see(new Event.Properties(null, properties));
    }

    @Override
    public void onMemberPropertiesChanged(Member member) {
        seat.ledger.note(Situation.MEMBER_PROPERTIES_CHANGED);
        seat.see(new Event.Properties(seat.member(member.id()), member.properties()));
    }

    @Override
    public void onInterrupted(Reason reason) {
        Audit.require(!interrupted, () -> "inconsistent: " + seat + " was interrupted twice");
        interrupted = true;
        if (reason.message().contains("nothing came")) {
            seat.ledger.note(Situation.SILENCE_NOTICED);
        }
    }

    @Override
    public void onResumed() {
        Audit.require(interrupted, () -> "inconsistent: " + seat + " resumed without an interruption");
        interrupted = false;
    }

    @Override
    public void onMessage(Member from, byte[] message) {
        seat.onMessage(from.id(), message);
    }

    @Override
    public void onClosed(Reason reason) {
        Audit.require(isIdle(), () -> seat + " closed with a request still open");
        Audit.require(
                reason.kind() != Reason.Kind.PROTOCOL_ERROR && !reason.message().contains("protocol error"),
                () -> seat + " was closed: " + reason.message());
        seat.onClosed(reason.kind());
    }

    private static int lifeOf(Member member) {
        return Integer.parseInt(member.properties().getOrDefault(LIFE, "0"));
    }
}
