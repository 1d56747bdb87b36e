package dev.waystation.relay.transport;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.relay.transport.internal.json.BadJsonException;
import dev.waystation.relay.transport.internal.json.HubJson;
import dev.waystation.relay.transport.internal.json.JsonIn;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionListing;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of a link's stays in the hub's session: it logs in, and reads and acknowledges batches. Polled by one thread. */
final class HubConnection implements SessionListener<byte[]> {
    private static final long LOGIN_NANOS = SECONDS.toNanos(30);
    private static final long PULSE_NANOS = SECONDS.toNanos(1);
    private static final int BACKED_UP_BYTES = 64 << 10;

    /** One line from the hub: a message, with the member that a presence names, or else the words of a rejection. */
    record News(
            @Nullable HubMessage message,
            int member,
            @Nullable String rejection) {
        static News read(JsonIn in) throws BadJsonException {
            if (in.text("type").equals("rejected")) {
                return new News(null, 0, Printable.escape(in.text("message")));
            }
            return new News(HubJson.read(in), in.has("member") ? in.integer("member") : 0, null);
        }
    }

    final Session<byte[]> session;

    private final Dialler dialler;
    private final LineReader lines = new LineReader();
    private final long startedAt;
    private Login.@Nullable Party me;
    private volatile int hub;
    private volatile long sentAt;
    private boolean hubIsProven;
    private boolean admitted;
    private boolean over;

    HubConnection(Dialler dialler, Session<byte[]> session, long now) {
        this.dialler = dialler;
        this.session = session;
        this.startedAt = now;
    }

    void poll(long now) {
        session.poll(this);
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
        sentAt = dialler.link.now();
        var unused = session.send(hub, payload);
    }

    @Override
    public void onJoined(SessionListing listing) {
        Member host =
                session.members().stream().filter(Member::isOwner).findFirst().orElse(null);
        if (host == null) {
            fail(Reason.Kind.SESSION_ENDED, "The hub has left its session.");
            return;
        }
        hub = host.id();
        me = Login.Party.fresh(session.self().id(), dialler.identity);
        sendToHub(Login.offer(me));
    }

    @Override
    public void onMessage(Member from, byte[] payload) {
        if (over) {
            return;
        }
        try {
            if (Wire.is(Wire.GAME, payload)) {
                dialler.link.gameMail.add(from.id(), payload);
            } else if (from.id() == hub) {
                fromHub(payload);
            }
        } catch (IOException e) {
            fail(Reason.Kind.PROTOCOL_ERROR, "The hub sent what this game cannot read: " + e.getMessage());
        }
    }

    private void fromHub(byte[] payload) throws IOException {
        if (!hubIsProven) {
            answerChallenge(JsonIn.read(payload, in -> in));
        } else if (Wire.is(Wire.BATCH, payload)) {
            readBatch(payload);
        } else {
            dialler.link.receive(List.of(JsonIn.read(payload, News::read)));
        }
    }

    private void answerChallenge(JsonIn in) throws IOException {
        if (in.text("type").equals("rejected")) {
            fail(Reason.Kind.REFUSED, "The hub refused the login: " + News.read(in).rejection);
            return;
        }
        Wire.expectType(in, "challenge");
        if (me == null) {
            throw new ProtocolException("a challenge came before the login");
        }
        Login login = new Login(Login.Party.read(hub, in), me);
        if (!login.hub.owner().equals(dialler.hub) || !login.isSignedBy(Login.Role.HUB, in)) {
            fail(Reason.Kind.REFUSED, "The session's host is not the hub that the invite names.");
            return;
        }
        hubIsProven = true;
        sendToHub(dialler.proof(login));
    }

    private void readBatch(byte[] batch) throws IOException {
        int end = batch.length - Wire.RECEIPT_BYTES;
        if (end < 1) {
            throw new ProtocolException("a batch has no receipt");
        }
        byte[] ack = Arrays.copyOfRange(batch, end - 1, batch.length);
        ack[0] = Wire.ACK;
        sendToHub(ack);
        if (!admitted) {
            admitted = true;
            dialler.admitted(this);
        }
        dialler.link.receive(lines.read(batch, 1, end, News::read));
    }

    @Override
    public void onMemberLeft(Member member, LeaveReason reason) {
        dialler.link.gameMail.left(member.id());
        if (member.id() == hub) {
            fail(Reason.Kind.SESSION_ENDED, "The hub has left its session.");
        }
    }

    @Override
    public void onClosed(Reason reason) {
        fail(reason.kind(), (admitted ? "The hub was lost: " : "The hub cannot be reached: ") + reason + ".");
    }

    private void fail(Reason.Kind kind, String words) {
        if (!over) {
            over = true;
            session.leave();
            dialler.failed(kind, words);
        }
    }
}
