package dev.waystation.router.testkit.simulation;

import dev.waystation.router.client.Invite;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Reason;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The record of one attempt to host, join or rejoin: all that it sent, and all that it was told. */
final class Seat {
    /** The player's name, by which the others know this seat. */
    final String name;

    final boolean stock;

    /** The seat with which this player first entered, which stands for the player in all its lives. */
    final Seat player;

    // These two are shared by a player's lives.
    final List<Seat> lives;
    final List<Event.Letter> sent;

    final List<Event> seen = new ArrayList<>();

    /** By network id, as of the last event. */
    final Map<Integer, Seat> members = new LinkedHashMap<>();

    /** The members that it takes to be away. */
    final Set<Seat> away = new HashSet<>();

    /** For those who want to join it. */
    @Nullable
    Invite invite;

    /** Why the others were told that this player left. */
    @Nullable
    LeaveReason leftAs;

    /** 0 until it has joined. */
    int session;

    boolean owner;

    /** From then on, a client passes over what arrives. */
    boolean leaving;

    /** It was still in its session when the faults had stopped and the network had settled. */
    boolean survived;

    Reason.@Nullable Kind closedAs;

    final Ledger ledger;

    Seat(Ledger ledger, String name, boolean stock) {
        this.ledger = ledger;
        this.name = name;
        this.stock = stock;
        this.player = this;
        this.sent = new ArrayList<>();
        this.lives = new ArrayList<>(List.of(this));
    }

    Seat(Seat crashed) {
        this.ledger = crashed.ledger;
        this.name = crashed.name;
        this.stock = false;
        this.player = crashed.player;
        this.sent = crashed.sent;
        this.lives = crashed.lives;
        lives.add(this);
    }

    int life() {
        return lives.indexOf(this);
    }

    Seat lastLife() {
        return lives.get(lives.size() - 1);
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
        away.remove(members.remove(id));
    }

    void onMemberLeft(int id, LeaveReason reason) {
        Seat who = member(id);
        Audit.require(
                who.leftAs == null || who.leftAs == reason,
                () -> "inconsistent: " + who + " left as " + who.leftAs + " and as " + reason);
        who.leftAs = reason;
        if (reason == LeaveReason.TOO_SLOW && away.contains(who)) {
            ledger.note(Situation.OVERFLOW_WHILE_AWAY);
        }
        onMemberLeft(id);
    }

    void onPresence(int id, boolean isAway) {
        Seat who = member(id);
        Audit.require(
                isAway ? away.add(who) : away.remove(who),
                () -> "inconsistent: " + this + " was told twice that " + who + " is " + (isAway ? "away" : "there"));
        ledger.note(isAway ? Situation.SEEN_AWAY : Situation.SEEN_BACK);
        see(new Event.Presence(who, isAway));
    }

    void onRejoined(int id, int life) {
        Seat who = member(id);
        Audit.require(life < who.lives.size(), () -> "inconsistent: " + who + " never tried to rejoin");
        away.remove(who);
        ledger.note(Situation.SEEN_REJOINED);
        see(new Event.Rejoined(who.lives.get(life)));
    }

    void onMessage(int senderId, byte[] payload) {
        Seat sender = member(senderId);
        Audit.require(
                !away.contains(sender), () -> "inconsistent: " + this + " heard from " + sender + ", who is away");
        see(Payloads.identify(sender, payload));
    }

    void onClosed(Reason.Kind kind) {
        Audit.require(closedAs == null, () -> this + " was closed twice");
        Audit.require(kind != Reason.Kind.PROTOCOL_ERROR, () -> this + " was closed for a protocol error");
        closedAs = kind;
    }

    @Override
    public String toString() {
        return life() == 0 ? name : name + "/" + life();
    }

    Seat member(int id) {
        Seat member = members.get(id);
        if (member == null) {
            throw new AssertionError(this + " heard from #" + id + ", who is not in its session");
        }
        return member;
    }

    void see(Event event) {
        Audit.require(isSeated(), () -> this + " saw " + event + " before joining or after closing");
        seen.add(event);
    }
}
