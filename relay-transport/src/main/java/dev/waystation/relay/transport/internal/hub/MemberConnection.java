package dev.waystation.relay.transport.internal.hub;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.transport.internal.json.BadJsonException;
import dev.waystation.relay.transport.internal.json.Json;
import dev.waystation.relay.transport.internal.wire.Login;
import dev.waystation.relay.transport.internal.wire.MessageCosts;
import dev.waystation.relay.transport.internal.wire.TokenBucket;
import dev.waystation.relay.transport.internal.wire.Wire;
import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.Session;
import org.jspecify.annotations.Nullable;

/** One member of the hub's session, who is nobody until it has logged in. Only sending is for other threads. */
final class MemberConnection {
    private static final long PATIENCE_NANOS = SECONDS.toNanos(30);
    /** Several pulses, and less than a router takes to give up on a silent line. */
    private static final long QUIET_NANOS = SECONDS.toNanos(4);

    private static final int MAX_LOGIN_BYTES = 1024;

    /** Costs the member its place in the session. The message is for the player, in ASCII. */
    static final class Misbehaviour extends Exception {
        Misbehaviour(String words) {
            super(words, null, false, false);
        }
    }

    final Session<byte[]> session;
    final int member;

    private final SessionHost sessionHost;
    private final TokenBucket allowance;
    private final long joinedAt;
    private @Nullable Login login;
    private @Nullable PlayerSession player;
    private long heardAt;
    private boolean away;
    private boolean broke;
    private volatile boolean hungUp;

    MemberConnection(SessionHost sessionHost, Session<byte[]> session, int member, long now) {
        this.sessionHost = sessionHost;
        this.session = session;
        this.member = member;
        this.allowance = MessageCosts.hubAllowance(now);
        this.joinedAt = now;
    }

    void receive(byte[] payload, long now) {
        if (hungUp) {
            return;
        }
        heardAt = now;
        away = false;
        try {
            if (Wire.is(Wire.GAME, payload) || Wire.is(Wire.PULSE, payload)) {
                charge(MessageCosts.gameCost(payload.length), now);
            } else if (player == null) {
                logIn(payload, now);
            } else if (Wire.is(Wire.ACK, payload) || Wire.is(Wire.STREAM_ACK, payload)) {
                sessionHost.registry.acknowledge(player, payload);
            } else {
                read(player, payload, now);
            }
        } catch (Misbehaviour e) {
            turnAway(String.valueOf(e.getMessage()));
        }
    }

    /** Others' messages can fill a slow player's backlog at the router, and the next batch would then hold the hub back. */
    void checkDeadlines(long now) {
        if (player == null && now - joinedAt > PATIENCE_NANOS) {
            turnAway("Your game did not log in to the relay.");
        } else if (player != null && !away && sessionHost.registry.unacknowledgedNanos(player, now) > PATIENCE_NANOS) {
            turnAway("Your connection fell too far behind.");
        }
    }

    /** The router keeps the member's place for now. A crash breaks a line at once; a sleeping machine's goes quiet first. */
    void away(long now) {
        away = true;
        broke = now - heardAt < QUIET_NANOS;
        if (player != null) {
            sessionHost.registry.worker.setAway(player, true);
        }
    }

    void left(boolean timedOut) {
        if (player != null) {
            sessionHost.registry.left(player, timedOut && !(away && broke));
        }
    }

    /** A lost batch would never be acknowledged, so a player whose batch cannot be queued has to connect again. */
    void send(byte[] payload) {
        if (session.send(member, payload) == SendResult.QUEUE_FULL && !hungUp) {
            hungUp = true;
            session.remove(member, "The hub's send queue is full.");
        }
    }

    /** Sends a last message, and frees the member's place in the session. */
    void hangUp(byte[] farewell) {
        if (!hungUp) {
            hungUp = true;
            send(farewell);
            session.remove(member, "The hub has closed the connection.");
        }
    }

    private void turnAway(String words) {
        if (!hungUp) {
            hungUp = true;
            send(Wire.rejected(words));
            session.remove(member, words.substring(0, Math.min(words.length(), Protocol.MAX_REASON_BYTES)));
            left(false);
        }
    }

    private void logIn(byte[] payload, long now) throws Misbehaviour {
        if (payload.length > MAX_LOGIN_BYTES) {
            throw new Misbehaviour("A login has at most " + MAX_LOGIN_BYTES + " bytes.");
        }
        try {
            if (login == null) {
                Login.Side offer = Login.readOffer(member, payload);
                if (!sessionHost.logins.take(1, now)) {
                    throw new Misbehaviour("The hub is busy with other logins.");
                }
                login = new Login(Login.Side.fresh(session.self().id(), sessionHost.identity), offer);
                send(login.challenge(sessionHost.identity));
                return;
            }
            Login.Proof proof = login.checkProof(payload);
            player = sessionHost.registry.logIn(this, login.player.owner(), proof);
        } catch (BadJsonException e) {
            throw new Misbehaviour(String.valueOf(e.getMessage()));
        }
    }

    private void read(PlayerSession from, byte[] payload, long now) throws Misbehaviour {
        double cost = MessageCosts.cost(payload.length, false);
        charge(cost, now);
        if (payload.length > Wire.MAX_MESSAGE_BYTES) {
            rejectSize(from, "the message", payload.length, Wire.MAX_MESSAGE_BYTES);
            return;
        }
        try {
            PlayerMessage message = Json.read(payload, PlayerMessage.class);
            if (message instanceof PlayerMessage.Report) {
                if (payload.length > Wire.MAX_REPORT_BYTES) {
                    rejectSize(from, "report:", payload.length, Wire.MAX_REPORT_BYTES);
                    return;
                }
                charge(MessageCosts.cost(payload.length, true) - cost, now);
            }
            sessionHost.registry.receive(from, message);
        } catch (BadJsonException e) {
            sessionHost.registry.reject(from, String.valueOf(e.getMessage()));
        }
    }

    private void rejectSize(PlayerSession from, String what, int bytes, int limit) {
        sessionHost.registry.reject(from, what + " has " + bytes + " bytes; the limit is " + limit);
    }

    private void charge(double cost, long now) throws Misbehaviour {
        if (!allowance.take(cost, now)) {
            throw new Misbehaviour("Your game sent more than a player may.");
        }
    }
}
