package dev.waystation.benchmarks.relay;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.joining;

import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionListing;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A coasting player who costs the hub what any does, and this machine little: it sends what a relay would, and takes and
 * acknowledges every batch and frame without parsing it.
 */
final class Bystander implements Crowd.Player, SessionListener<byte[]> {
    private static final byte BATCH = 1;
    private static final byte ACK = 2;
    private static final byte STREAM = 4;
    private static final byte STREAM_ACK = 5;
    private static final int LAST_PART = 2;
    private static final int RECEIPT_BYTES = 8;
    private static final long REFRESH_NANOS = SECONDS.toNanos(1);
    private static final int REFRESHES_PER_REPORT = 5;

    private final Session<byte[]> session;
    private final Fleet fleet;
    private final PlayerKey key = new PlayerKey();
    private int hub;
    private boolean admitted;
    private long unspentNanos;
    private long refreshes;

    /** Players with different {@code phaseNanos} send at different moments. */
    Bystander(Invite invite, Fleet fleet, long phaseNanos) {
        this.session = Multiplayer.game(Crowd.GAME).build().join(invite);
        this.fleet = fleet;
        this.refreshes = phaseNanos / REFRESH_NANOS;
        this.unspentNanos = phaseNanos % REFRESH_NANOS;
    }

    @Override
    public boolean tick(long nanos, long dueNanos) {
        session.poll(this);
        unspentNanos += admitted ? nanos : 0;
        if (unspentNanos >= REFRESH_NANOS) {
            fleet.step(unspentNanos, dueNanos);
            unspentNanos = 0;
            send("{\"type\":\"refresh\",\"revision\":" + Long.MAX_VALUE + "}");
            if (++refreshes % REFRESHES_PER_REPORT == 0) {
                report();
            }
        }
        return admitted;
    }

    @Override
    public void onJoined(SessionListing listing) {
        hub = session.owner().orElseThrow().id();
        send(key.login());
    }

    @Override
    public void onMessage(Member from, byte[] payload) {
        if (payload[0] == STREAM) {
            long receipt = (payload[1] & LAST_PART) == 0
                    ? 0
                    : ByteBuffer.wrap(payload).getLong(payload.length - RECEIPT_BYTES);
            if (receipt != 0) {
                send(ByteBuffer.allocate(1 + RECEIPT_BYTES)
                        .put(STREAM_ACK)
                        .putLong(receipt)
                        .array());
            }
            return;
        }
        if (payload[0] != BATCH) {
            send(key.proof(new String(payload, US_ASCII), hub, session.self().id()));
            return;
        }
        send(ByteBuffer.allocate(1 + RECEIPT_BYTES)
                .put(ACK)
                .put(Arrays.copyOfRange(payload, payload.length - RECEIPT_BYTES, payload.length))
                .array());
        if (!admitted) {
            greet(new String(payload, US_ASCII));
        }
    }

    @Override
    public void onClosed(Reason reason) {
        throw new IllegalStateException("a bystander was dropped: " + reason);
    }

    private void greet(String batch) {
        if (batch.contains("\"type\":\"answer\"")) {
            admitted = true;
            report();
        } else {
            send("""
                    {"type":"call","number":1,"command":\
                    {"type":"hello","handle":"Bystander","settled_move":0,"pending_move":0}}""");
        }
    }

    private void report() {
        String crafts = fleet.crafts().stream().map(Bystander::json).collect(joining(","));
        send("""
                {"type":"report","report":{"owner":"%s","subspace_time":"%s","crafts":[%s],"active_craft_id":1}}""".formatted(key.owner(), fleet.now(), crafts));
    }

    private static String json(CraftState craft) {
        return """
                {"id":%s,"name":"%s","system":"%s","primary":"%s","r":%s,"v":%s}""".formatted(
                        craft.id(), craft.name(), craft.system(), craft.primary(), json(craft.r()), json(craft.v()));
    }

    private static String json(Vec3 vector) {
        return "{\"X\":%s,\"Y\":%s,\"Z\":%s}".formatted(vector.x(), vector.y(), vector.z());
    }

    private void send(String json) {
        send(json.getBytes(US_ASCII));
    }

    private void send(byte[] payload) {
        if (session.send(hub, payload) == SendResult.QUEUE_FULL) { // A connection that has ended says why by itself.
            throw new IllegalStateException("a bystander's send queue is full");
        }
    }
}
