package dev.waystation.router.client.internal.lane;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waystation.protocol.internal.lane.LossMeter;
import dev.waystation.protocol.internal.lane.PacketCipher;
import dev.waystation.protocol.internal.lane.Probe;
import dev.waystation.protocol.internal.lane.SendRate;
import dev.waystation.protocol.internal.lane.ValueBatch;
import dev.waystation.protocol.internal.lane.ValueReader;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.client.internal.platform.DatagramPort;
import java.time.Duration;

/** The way to the router over UDP, for one socket of the link. It probes for as long as it is open. Guarded by its link. */
final class UdpPath {
    private static final long PROBE_NANOS = MILLISECONDS.toNanos(200);

    /** After this many probes with no echo, it slows down to one for each timeout. */
    private static final int EAGER_PROBES = 25;

    private final PacketCipher cipher;
    private final DatagramPort port;
    private final SendRate rate;
    private final LossMeter incoming = new LossMeter();
    private final Jitter jitter = new Jitter();
    private final byte[] packet = new byte[PacketCipher.MAX_PACKET_BYTES];
    private final byte[] body = new byte[PacketCipher.MAX_PACKET_BYTES];
    private final ValueReader reader = new ValueReader();
    private long challenge;
    private long nextProbeAt;
    private long upUntil;
    private long heardAt;
    private int unanswered;

    UdpPath(PacketCipher cipher, DatagramPort port, long heardAt, long now) {
        this.cipher = cipher;
        this.port = port;
        this.rate = new SendRate(now);
        this.heardAt = heardAt;
        this.nextProbeAt = now;
        this.upUntil = now;
    }

    boolean isUp(long now) {
        return upUntil - now > 0;
    }

    long heardAt() {
        return heardAt;
    }

    double loss() {
        return Math.max(incoming.loss(), rate.meter.loss());
    }

    Duration jitter() {
        return jitter.average();
    }

    boolean hasRoom(long now) {
        return rate.hasRoom(now);
    }

    void send(ValueBatch batch) {
        int size = batch.sealInto(packet, cipher);
        rate.spend(size);
        port.send(packet, size);
    }

    /** Sends a probe if one is due, and returns the nanoseconds until the next. */
    long probe(long now) {
        if (now - nextProbeAt >= 0) {
            boolean up = isUp(now);
            Probe.Kind kind = up ? Probe.Kind.CONFIRM : Probe.Kind.SEARCH;
            Probe probe = new Probe(kind, Jitter.clock(now), challenge, cipher.highest(), cipher.received());
            port.send(packet, probe.sealInto(packet, cipher, up ? Probe.BYTES : PacketCipher.MAX_BODY_BYTES));
            unanswered = Math.min(EAGER_PROBES, unanswered + 1);
            nextProbeAt = now + (unanswered < EAGER_PROBES ? PROBE_NANOS : Probe.TIMEOUT_NANOS);
        }
        return nextProbeAt - now;
    }

    /** Returns whether a probe has become due. A packet that fails any check changes nothing. */
    boolean onPacket(byte[] arrived, int size, Inbox<?> inbox, long now) {
        int count = cipher.open(arrived, size, body);
        try {
            if (count > 0) {
                heardAt = now;
                if (body[0] != PacketCipher.VALUES) {
                    return onAnswer(Probe.read(body, count), count, now);
                }
                inbox.take(reader.wrap(body, 1, count - 1));
            }
        } catch (PayloadException malformed) {
            // Perhaps a kind that a later version has added.
        }
        return false;
    }

    void close() {
        port.close();
    }

    private boolean onAnswer(Probe answer, int size, long now) {
        if (answer.kind() == Probe.Kind.CHALLENGE && answer.challenge() != challenge) {
            challenge = answer.challenge();
        } else if (answer.kind() == Probe.Kind.ECHO && isUp(now)) {
            noteEcho(answer, now);
            rate.report(answer, now);
            incoming.report(cipher.highest(), cipher.received());
            return false;
        } else if (answer.kind() == Probe.Kind.ECHO && size == PacketCipher.MAX_BODY_BYTES) {
            noteEcho(answer, now);
            rate.meter.restartAt(answer.highest(), answer.received());
            incoming.restartAt(cipher.highest(), cipher.received());
        } else {
            return false;
        }
        nextProbeAt = now;
        return true;
    }

    private void noteEcho(Probe echo, long now) {
        unanswered = 0;
        upUntil = now + Probe.TIMEOUT_NANOS;
        jitter.onEcho(echo.clock(), now);
    }
}
