package dev.waystation.relay.transport.internal.player;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.relay.transport.internal.json.Json;
import dev.waystation.relay.transport.internal.wire.HubLine;
import dev.waystation.relay.transport.internal.wire.LineReader;
import dev.waystation.relay.transport.internal.wire.Login;
import dev.waystation.relay.transport.internal.wire.StreamRecords;
import dev.waystation.relay.transport.internal.wire.Wire;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionListing;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One of a link's stays in the hub's session: it logs in, and reads and acknowledges batches. Polled by one thread. */
final class HubConnection implements SessionListener<byte[]> {
    private static final long LOGIN_NANOS = SECONDS.toNanos(30);
    private static final long PULSE_NANOS = SECONDS.toNanos(1);
    private static final int BACKED_UP_BYTES = 64 << 10;

    /** A connection only moves down this list. */
    private sealed interface State {
        /** The router has yet to seat this player. */
        record Joining() implements State {}

        record AwaitingChallenge(Login.Side me) implements State {}

        /** The hub has proved its key, and its first batch will show that it accepts the player's proof. */
        record AwaitingAdmission() implements State {}

        record Admitted() implements State {}

        record Failed() implements State {}
    }

    final Session<byte[]> session;

    private final Reconnector reconnector;
    private final LineReader lines = new LineReader();
    private final long startedAt;

    /** What the stream's deltas build on. */
    private final Map<String, CraftReport> reports = new HashMap<>();

    private final ByteArrayOutputStream frame = new ByteArrayOutputStream();
    private State state = new State.Joining();
    private volatile int hub;
    private volatile long sentAt;

    HubConnection(Reconnector reconnector, Session<byte[]> session, long now) {
        this.reconnector = reconnector;
        this.session = session;
        this.startedAt = now;
    }

    void poll(long now) {
        session.poll(this);
        boolean admitted = state instanceof State.Admitted;
        if (!admitted && now - startedAt > LOGIN_NANOS) {
            fail(Reason.Kind.TIMED_OUT, "The hub did not answer the login.");
        } else if (admitted && now - sentAt > PULSE_NANOS && !isBackedUp()) {
            sendToHub(new byte[] {Wire.PULSE});
        }
    }

    boolean isBackedUp() {
        return session.queuedBytes() > BACKED_UP_BYTES;
    }

    /** The relay's messages may be lost with their connection, so the outcome is of no use. */
    void sendToHub(byte[] payload) {
        sentAt = reconnector.link.now();
        var unused = session.send(hub, payload);
    }

    @Override
    public void onJoined(SessionListing listing) {
        if (state instanceof State.Failed) {
            return;
        }
        Member host =
                session.members().stream().filter(Member::isOwner).findFirst().orElse(null);
        if (host == null) {
            fail(Reason.Kind.SESSION_ENDED, "The hub has left its session.");
            return;
        }
        hub = host.id();
        Login.Side me = Login.Side.fresh(session.self().id(), reconnector.identity);
        state = new State.AwaitingChallenge(me);
        sendToHub(Login.offer(me));
    }

    @Override
    public void onMessage(Member from, byte[] payload) {
        if (state instanceof State.Failed) {
            return;
        }
        try {
            if (Wire.is(Wire.GAME, payload)) {
                reconnector.link.gameMessages.add(from.id(), payload);
            } else if (from.id() == hub) {
                fromHub(payload);
            }
        } catch (IOException e) {
            fail(Reason.Kind.PROTOCOL_ERROR, "The hub sent what this game cannot read: " + e.getMessage());
        }
    }

    private void fromHub(byte[] payload) throws IOException {
        if (state instanceof State.Joining) {
            throw new ProtocolException("a message came before the login");
        } else if (state instanceof State.AwaitingChallenge waiting) {
            answerChallenge(waiting.me(), payload);
        } else if (Wire.is(Wire.BATCH, payload)) {
            readBatch(payload);
        } else if (Wire.is(Wire.STREAM, payload)) {
            readFramePart(payload);
        } else {
            reconnector.link.receive(List.of(Json.read(payload, HubLine.class)));
        }
    }

    private void answerChallenge(Login.Side me, byte[] payload) throws IOException {
        if (Login.typeOf(payload).equals("rejected")) {
            String why = Json.read(payload, HubLine.RejectedLine.class).message();
            fail(Reason.Kind.REFUSED, "The hub refused the login: " + Printable.escape(why));
            return;
        }
        Login.Challenge challenge = Login.readChallenge(payload);
        Login login = new Login(challenge.side(hub), me);
        if (!login.hub.owner().equals(reconnector.hub) || !login.isSignedBy(Login.Signer.HUB, challenge.signature())) {
            fail(Reason.Kind.REFUSED, "The session's host is not the hub that the invite names.");
            return;
        }
        state = new State.AwaitingAdmission();
        sendToHub(reconnector.proof(login));
    }

    private void readBatch(byte[] batch) throws IOException {
        int end = batch.length - Wire.RECEIPT_BYTES;
        if (end < 1) {
            throw new ProtocolException("a batch has no receipt");
        }
        byte[] ack = Arrays.copyOfRange(batch, end - 1, batch.length);
        ack[0] = Wire.ACK;
        sendToHub(ack);
        if (state instanceof State.AwaitingAdmission) {
            state = new State.Admitted();
            reconnector.admitted(this);
        }
        List<HubLine> read = lines.read(batch, 1, end);
        for (HubLine line : read) {
            if (line instanceof HubLine.ReportLine news) {
                reports.put(news.report().owner(), news.report());
            }
        }
        reconnector.link.receive(read);
    }

    private void readFramePart(byte[] part) throws IOException {
        int flags = part.length > 1 ? part[1] : 0;
        boolean last = (flags & Wire.LAST_PART) != 0;
        int end = part.length - (last ? Wire.RECEIPT_BYTES : 0);
        if ((flags & Wire.FIRST_PART) != 0) {
            frame.reset();
        }
        if (end < 2 || frame.size() + end > 2 * (Wire.FULL_FRAME_BYTES + Wire.MAX_REPORT_BYTES)) {
            throw new ProtocolException("a frame of reports is cut short or too long");
        }
        frame.write(part, 2, end - 2);
        if (last) {
            long receipt = ByteBuffer.wrap(part).getLong(end);
            if (receipt != 0) {
                sendToHub(ByteBuffer.allocate(1 + Wire.RECEIPT_BYTES)
                        .put(Wire.STREAM_ACK)
                        .putLong(receipt)
                        .array());
            }
            reconnector.link.receive(
                    StreamRecords.read(ByteBuffer.wrap(frame.toByteArray()), reconnector.identity.owner(), reports));
        }
    }

    @Override
    public void onMemberLeft(Member member, LeaveReason reason) {
        reconnector.link.gameMessages.left(member.id());
        if (member.id() == hub) {
            fail(Reason.Kind.SESSION_ENDED, "The hub has left its session.");
        }
    }

    @Override
    public void onClosed(Reason reason) {
        boolean admitted = state instanceof State.Admitted;
        fail(reason.kind(), (admitted ? "The hub was lost: " : "The hub cannot be reached: ") + reason + ".");
    }

    private void fail(Reason.Kind kind, String words) {
        if (!(state instanceof State.Failed)) {
            state = new State.Failed();
            session.leave();
            reconnector.failed(kind, words);
        }
    }
}
