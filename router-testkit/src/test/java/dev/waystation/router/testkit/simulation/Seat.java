package dev.waystation.router.testkit.simulation;

import dev.waystation.router.client.Reason;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The record of one attempt to host or join: all that it sent, and all that it was told. */
final class Seat {
    /** The player's name, by which the others know this seat. */
    final String name;

    final List<Event.Letter> sent = new ArrayList<>();
    final List<Event> seen = new ArrayList<>();

    /** By network id, as of the last event. */
    final Map<Integer, Seat> members = new LinkedHashMap<>();

    /** 0 until it has joined. */
    int session;

    boolean owner;

    /** From then on, a client passes over what arrives. */
    boolean leaving;

    /** It was still in its session when the faults had stopped and the network had settled. */
    boolean survived;

    Reason.@Nullable Kind closedAs;

    private final Ledger ledger;

    Seat(Ledger ledger, String name) {
        this.ledger = ledger;
        this.name = name;
    }

    boolean isSeated() {
        return session != 0 && closedAs == null;
    }

    /** Whether it was promised everything up to the end of its membership, which a broken connection is not. */
    boolean heardEverything() {
        return survived || (!leaving && (closedAs == Reason.Kind.REMOVED || closedAs == Reason.Kind.SESSION_ENDED));
    }

    void onJoined(int sessionId, Map<Integer, String> names) {
        Audit.require(session == 0 && closedAs == null, () -> this + " joined twice, or after closing");
        session = sessionId;
        names.forEach((id, member) -> members.put(id, ledger.seat(member)));
    }

    void onMemberJoined(int id, String member) {
        Seat who = ledger.seat(member);
        Audit.require(members.put(id, who) == null, () -> this + " has two members with id " + id);
        see(new Event.Joined(who));
    }

    void onMemberLeft(int id) {
        see(new Event.Left(member(id)));
        members.remove(id);
    }

    void onMessage(int senderId, byte[] payload) {
        see(Payloads.identify(member(senderId), payload));
    }

    void onClosed(Reason.Kind kind) {
        Audit.require(closedAs == null, () -> this + " was closed twice");
        Audit.require(kind != Reason.Kind.PROTOCOL_ERROR, () -> this + " was closed for a protocol error");
        closedAs = kind;
    }

    @Override
    public String toString() {
        return name;
    }

    private Seat member(int id) {
        Seat member = members.get(id);
        if (member == null) {
            throw new AssertionError(this + " heard from #" + id + ", who is not in its session");
        }
        return member;
    }

    private void see(Event event) {
        Audit.require(isSeated(), () -> this + " saw " + event + " before joining or after closing");
        seen.add(event);
    }
}
