package dev.waystation.router.testkit.simulation;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.FrameDecoder;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.Farewell;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.protocol.internal.wire.WireException;
import dev.waystation.router.client.Reason;
import dev.waystation.router.testkit.RawConnection;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

/** A game in the style of a stock client: it offers no feature, sends linked LZ4 blocks, and reads only when it polls. */
final class StockPeer implements Peer {
    // Request ids, by what the answer means.
    private static final int UNASKED = 0;
    private static final int ENTER = 1;
    private static final int LEAVE = 2;
    private static final int END = 3;
    private static final int OTHER = 4;

    private final Seat seat;
    private final RawConnection connection;
    private final FrameDecoder decoder = new FrameDecoder(this::onFrame);
    private final LinkedCompressor compressor = new LinkedCompressor();
    private final byte[] input = new byte[16 * 1024];

    StockPeer(Seat seat, RawConnection connection, int sessionId) {
        this.seat = seat;
        this.connection = connection;
        WireString name = text(seat.name);
        ask(new ClientMessage.Hello(name, FrameHeader.VERSION, 0), ENTER);
        ask(
                sessionId == HOST
                        ? new ClientMessage.Register(name, name, text(BUILD), SEATS)
                        : new ClientMessage.Join(sessionId, text(BUILD)),
                ENTER);
    }

    @Override
    public boolean send(int memberId, byte[] payload) {
        return offer(frame(FrameType.SEND_TO, payload).target(memberId));
    }

    @Override
    public boolean broadcast(boolean includingSelf, byte[] payload) {
        return offer(
                frame(FrameType.SEND_BROADCAST, payload).flags(includingSelf ? FrameHeader.FLAG_INCLUDE_SENDER : 0));
    }

    @Override
    public void setLocked(boolean locked) {
        ask(new ClientMessage.SetOpen(0, !locked), OTHER);
    }

    @Override
    public void remove(int memberId) {
        ask(new ClientMessage.Remove(memberId, text(seat.name + " says out")), OTHER);
    }

    @Override
    public void end() {
        ask(new ClientMessage.Unregister(0), END);
    }

    @Override
    public void leave() {
        ask(new ClientMessage.Leave(), LEAVE);
    }

    @Override
    public void poll() {
        try {
            for (int count; seat.closedAs == null && (count = connection.read(input)) != 0; ) {
                if (count < 0) {
                    close(Reason.Kind.ROUTER_LOST);
                } else {
                    decoder.feed(input, 0, count);
                }
            }
        } catch (IOException e) {
            close(Reason.Kind.ROUTER_LOST);
        } catch (WireException e) {
            throw new AssertionError("corrupted: " + seat + " cannot read the router", e);
        }
    }

    @Override
    public boolean isIdle() {
        return connection.queuedBytes() == 0;
    }

    private static FrameHeader frame(FrameType kind, byte[] payload) {
        byte[] bytes = new byte[FrameHeader.BYTES + payload.length];
        System.arraycopy(payload, 0, bytes, FrameHeader.BYTES, payload.length);
        return new FrameHeader().wrap(bytes, 0).init(kind, payload.length).request(OTHER);
    }

    private boolean offer(FrameHeader frame) {
        boolean room = connection.queuedBytes() < SEND_QUEUE_BYTES;
        if (room) {
            write(frame);
        }
        return room;
    }

    private void ask(ClientMessage message, int request) {
        write(message.toFrame().request(request));
    }

    private void write(FrameHeader plain) {
        int size = plain.payloadSize();
        byte[] packed = new byte[FrameHeader.maxFrameSize(size)];
        ByteBuffer out = ByteBuffer.wrap(packed).put(plain.array(), 0, FrameHeader.BYTES);
        compressor.remember(plain.array(), FrameHeader.BYTES, size);
        compressor.compress(size, out);
        if (out.position() >= plain.frameSize()) {
            connection.write(plain.array(), plain.frameSize());
            return;
        }
        new FrameHeader().wrap(packed, 0).compressedBody(out.position() - FrameHeader.BYTES);
        connection.write(packed, out.position());
        if (compressor.wasLinked()) {
            seat.ledger.note(Situation.LINKED_BLOCK);
        }
    }

    private void onFrame(FrameType kind, FrameHeader header, byte[] payload) throws PayloadException {
        if (seat.closedAs != null) {
            return;
        }
        if (kind == FrameType.GAME_DATA) {
            Audit.require(header.session() == seat.session, () -> "crossed sessions: " + seat + " got another's data");
            seat.onMessage(header.sender(), payload);
        } else {
            onMessage(RouterMessage.read(kind, header, new PayloadReader(payload)), header.request());
        }
    }

    private void onMessage(RouterMessage message, int request) {
        if (message instanceof RouterMessage.MemberList list) {
            Map<Integer, String> names = new LinkedHashMap<>();
            list.members()
                    .forEach(member -> names.put(member.id(), member.name().text()));
            seat.onJoined(list.session(), names);
        } else if (message instanceof RouterMessage.MemberJoined joined) {
            seat.onMemberJoined(joined.member().id(), joined.member().name().text());
        } else if (message instanceof RouterMessage.MemberLeft left) {
            seat.onMemberLeft(left.member().id());
        } else if (message instanceof RouterMessage.Left) {
            close(request == LEAVE ? Reason.Kind.LEFT : Reason.Kind.REMOVED);
        } else if (message instanceof RouterMessage.SessionClosed
                || (message instanceof RouterMessage.Ok && request == END)) {
            close(Reason.Kind.SESSION_ENDED);
        } else if (message instanceof RouterMessage.Failure failure && (request == UNASKED || request == ENTER)) {
            close(Farewell.of(failure) == Farewell.PROTOCOL_ERROR ? Reason.Kind.PROTOCOL_ERROR : Reason.Kind.REFUSED);
        }
    }

    private void close(Reason.Kind kind) {
        seat.onClosed(kind);
        connection.close();
    }

    private static WireString text(String text) {
        return WireString.cut(text, Protocol.MAX_NAME_BYTES);
    }
}
