package dev.waystation.relay.transport;

import dev.waystation.protocol.internal.time.Backoff;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Network;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionListing;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The hub's session: serves its members, and opens it again whenever the router loses it. For the network's thread. */
final class Hosting implements SessionListener<byte[]> {
    private static final long SWEEP_NANOS = SECONDS.toNanos(1);
    private static final long LONGEST_WAIT_NANOS = MILLISECONDS.toNanos(100);
    /** So that one member's flood cannot put off the others' batches. */
    private static final int MAX_EVENTS_PER_STEP = 256;

    final SigningKey identity;
    final Switchboard switchboard;
    /** A login costs this thread two signatures. */
    final Allowance logins;

    private final Supplier<Session<byte[]>> host;
    private final Network clock;
    private final Consumer<String> log;
    private final Consumer<IOException> stop;
    private final Backoff backoff = Wire.backoff();
    private final Map<Integer, Caller> callers = new HashMap<>();
    private volatile Session<byte[]> session;
    private boolean lost;
    private String lastTrouble = "";
    private long sweptAt;

    Hosting(
            SigningKey identity,
            Switchboard switchboard,
            Supplier<Session<byte[]>> host,
            Network clock,
            Consumer<String> log,
            Consumer<IOException> stop) {
        this.identity = identity;
        this.switchboard = switchboard;
        this.host = host;
        this.clock = clock;
        this.log = log;
        this.stop = stop;
        this.sweptAt = clock.nanoTime();
        this.logins = new Allowance(100, 512, sweptAt);
        this.session = host.get();
    }

    Session<byte[]> session() {
        return session;
    }

    /** Does what is due without blocking, and returns the nanoseconds until more is. */
    long step() {
        long now = clock.nanoTime();
        if (lost && backoff.isDue(now)) {
            lost = false;
            session = host.get();
        }
        session.poll(this, MAX_EVENTS_PER_STEP);
        if (now - sweptAt >= SWEEP_NANOS) {
            sweptAt = now;
            callers.values().forEach(caller -> caller.checkDeadlines(now));
        }
        return Math.min(switchboard.sendBatches(), LONGEST_WAIT_NANOS);
    }

    void awaitWork(long nanos) throws InterruptedException {
        if (lost) {
            Thread.sleep(Duration.ofNanos(nanos).toMillis());
        } else {
            session.awaitEvent(Duration.ofNanos(nanos));
        }
    }

    @Override
    public void onJoined(SessionListing listing) {
        backoff.succeeded();
        if (!lastTrouble.isEmpty()) {
            lastTrouble = "";
            log.accept("the session is open again");
        }
    }

    @Override
    public void onMemberJoined(Member member) {
        callers.put(member.id(), new Caller(this, session, member.id(), clock.nanoTime()));
    }

    @Override
    public void onMessage(Member from, byte[] payload) {
        Caller caller = callers.get(from.id());
        if (caller != null) {
            caller.receive(payload, clock.nanoTime());
        }
    }

    @Override
    public void onMemberAway(Member member) {
        Caller caller = callers.get(member.id());
        if (caller != null) {
            caller.away(clock.nanoTime());
        }
    }

    @Override
    public void onMemberLeft(Member member, LeaveReason reason) {
        Caller caller = callers.remove(member.id());
        if (caller != null) {
            caller.left(reason == LeaveReason.TIMED_OUT);
        }
    }

    @Override
    public void onClosed(Reason reason) {
        callers.clear();
        switchboard.vacateAll();
        lost = true;
        backoff.failed(clock.nanoTime());
        if (reason.kind() == Reason.Kind.SESSION_REPLACED) {
            stop.accept(new IOException("Another hub with this world's key has taken over its invite."));
        } else if (reason.kind() != Reason.Kind.LEFT && !reason.toString().equals(lastTrouble)) {
            lastTrouble = reason.toString();
            log.accept("no session (" + reason + "); trying again");
        }
    }
}
