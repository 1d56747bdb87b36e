package dev.waystation.relay.transport.internal.hub;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.internal.time.Backoff;
import dev.waystation.relay.transport.internal.wire.SigningKey;
import dev.waystation.relay.transport.internal.wire.TokenBucket;
import dev.waystation.relay.transport.internal.wire.Wire;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Network;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterException;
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
public final class SessionHost implements SessionListener<byte[]> {
    private static final long SWEEP_NANOS = SECONDS.toNanos(1);
    private static final long LONGEST_WAIT_NANOS = MILLISECONDS.toNanos(100);
    /** So that one member's flood cannot put off the others' batches. */
    private static final int MAX_EVENTS_PER_STEP = 256;

    final SigningKey identity;
    final PlayerRegistry registry;
    /** A login costs this thread two signatures. */
    final TokenBucket logins;

    private final Supplier<Session<byte[]>> host;
    private final Network clock;
    private final Consumer<String> log;
    private final Consumer<IOException> stop;
    private final Backoff backoff = Wire.backoff();
    private final Map<Integer, MemberConnection> connections = new HashMap<>();
    private volatile Session<byte[]> session;
    private volatile boolean open;
    private boolean lost;
    private String lastTrouble = "";
    private volatile long sweptAt;

    SessionHost(
            SigningKey identity,
            PlayerRegistry registry,
            Supplier<Session<byte[]>> host,
            Network clock,
            Consumer<String> log,
            Consumer<IOException> stop) {
        this.identity = identity;
        this.registry = registry;
        this.host = host;
        this.clock = clock;
        this.log = log;
        this.stop = stop;
        this.sweptAt = clock.nanoTime();
        this.logins = new TokenBucket(100, 512, sweptAt);
        this.session = host.get();
    }

    public Session<byte[]> session() {
        return session;
    }

    /** Call it before the first step. On a busy machine, a router in this process can outlast the client's timeout. */
    public void awaitOwnRouter() {
        while (true) {
            try {
                session.joined().await();
                return;
            } catch (RouterException e) {
                if (e.reason().kind() != Reason.Kind.TIMED_OUT) {
                    return;
                }
                log.accept("the hub's own router is slow to start; still waiting");
                session.close();
                session = host.get();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return;
            }
        }
    }

    boolean isOpen() {
        return open;
    }

    long lastStepAt() {
        return sweptAt;
    }

    /** Does what is due without blocking, and returns the nanoseconds until more is. */
    public long step() {
        long now = clock.nanoTime();
        if (lost && backoff.isDue(now)) {
            lost = false;
            session = host.get();
        }
        session.poll(this, MAX_EVENTS_PER_STEP);
        if (now - sweptAt >= SWEEP_NANOS) {
            sweptAt = now;
            connections.values().forEach(connection -> connection.checkDeadlines(now));
        }
        return Math.min(registry.sendBatches(), LONGEST_WAIT_NANOS);
    }

    public void awaitWork(long nanos) throws InterruptedException {
        if (lost) {
            Thread.sleep(Duration.ofNanos(nanos).toMillis());
        } else {
            session.awaitEvent(Duration.ofNanos(nanos));
        }
    }

    @Override
    public void onJoined(SessionListing listing) {
        backoff.succeeded();
        open = true;
        if (!lastTrouble.isEmpty()) {
            lastTrouble = "";
            log.accept("the session is open again");
        }
    }

    @Override
    public void onMemberJoined(Member member) {
        connections.put(member.id(), new MemberConnection(this, session, member.id(), clock.nanoTime()));
    }

    @Override
    public void onMessage(Member from, byte[] payload) {
        MemberConnection connection = connections.get(from.id());
        if (connection != null) {
            connection.receive(payload, clock.nanoTime());
        }
    }

    @Override
    public void onMemberAway(Member member) {
        MemberConnection connection = connections.get(member.id());
        if (connection != null) {
            connection.away(clock.nanoTime());
        }
    }

    @Override
    public void onMemberLeft(Member member, LeaveReason reason) {
        MemberConnection connection = connections.remove(member.id());
        if (connection != null) {
            connection.left(reason == LeaveReason.TIMED_OUT);
        }
    }

    @Override
    public void onClosed(Reason reason) {
        connections.clear();
        registry.removeAll();
        lost = true;
        open = false;
        backoff.failed(clock.nanoTime());
        if (reason.kind() == Reason.Kind.SESSION_REPLACED) {
            stop.accept(new IOException("Another hub with this world's key has taken over its invite."));
        } else if (reason.kind() != Reason.Kind.LEFT && !reason.toString().equals(lastTrouble)) {
            lastTrouble = reason.toString();
            log.accept("no session (" + reason + "); trying again");
        }
    }
}
