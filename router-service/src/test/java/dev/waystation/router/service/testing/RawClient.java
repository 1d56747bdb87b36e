package dev.waystation.router.service.testing;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.wire.WireException;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;

/** A blocking stock-style client that sends plain frames. */
public final class RawClient implements AutoCloseable {
    private static final WireString TEXT = WireString.cut("test", 63);

    public final Socket socket;
    private final FrameStream line;
    private final DataInputStream in;
    private final FrameHeader header = new FrameHeader().wrap(new byte[FrameHeader.BYTES], 0);

    /** Connects and says HELLO. */
    public RawClient(InetSocketAddress router) throws IOException, WireException {
        this(connect(router));
        greet();
    }

    /** Says nothing yet. */
    public RawClient(FrameStream line) {
        this.line = line;
        this.socket = line.socket();
        this.in = new DataInputStream(line.in());
    }

    private static FrameStream connect(InetSocketAddress router) throws IOException {
        Socket socket = new Socket();
        socket.setSoTimeout(60_000);
        socket.setTcpNoDelay(true);
        socket.connect(router);
        return FrameStream.of(socket, socket);
    }

    public static byte[] hello() {
        return new ClientMessage.Hello(TEXT, FrameHeader.VERSION, 0).toFrame().array();
    }

    @CanIgnoreReturnValue
    public RawClient greet() throws IOException, WireException {
        send(hello());
        read(FrameType.WELCOME);
        return this;
    }

    public static byte[] broadcast(byte[] payload) {
        byte[] frame = new byte[FrameHeader.BYTES + payload.length];
        System.arraycopy(payload, 0, frame, FrameHeader.BYTES, payload.length);
        return new FrameHeader()
                .wrap(frame, 0)
                .init(FrameType.SEND_BROADCAST, payload.length)
                .array();
    }

    public void hostFor(RawClient guest) throws IOException, WireException {
        send(new ClientMessage.Register(TEXT, TEXT, TEXT, 2).toFrame().array());
        read(FrameType.SESSION_REGISTERED);
        read(FrameType.MEMBER_LIST);
        guest.send(new ClientMessage.Join(header.session(), TEXT).toFrame().array());
        guest.read(FrameType.JOINED_SESSION);
        guest.read(FrameType.MEMBER_LIST);
        read(FrameType.MEMBER_JOINED);
    }

    public void send(byte[] bytes) throws IOException {
        line.out().write(bytes);
    }

    public void endOutput() throws IOException {
        line.output().close();
    }

    /** The payload of the next frame, which must be of this kind. */
    public byte[] read(FrameType expected) throws IOException, WireException {
        in.readFully(header.array());
        FrameType kind = header.checkFields();
        if (kind != expected) {
            throw new AssertionError("expected " + expected + ", got " + kind);
        }
        return in.readNBytes(header.bodySize());
    }

    public String readError() throws IOException, WireException {
        PayloadReader payload = new PayloadReader(read(FrameType.ERROR));
        return ((RouterMessage.Failure) RouterMessage.read(FrameType.ERROR, header, payload))
                .wording()
                .text();
    }

    public boolean isAtEnd() throws IOException {
        return in.read() < 0;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
