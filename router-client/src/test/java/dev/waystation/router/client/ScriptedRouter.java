package dev.waystation.router.client;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.lz4.Lz4Block;
import dev.waystation.protocol.internal.message.MemberInfo;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.SessionInfo;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** A loopback port at which a test plays the router, one frame at a time. Like a stock router, it grants no features. */
final class ScriptedRouter implements AutoCloseable {
    static final int YOU = 1;
    static final int OTHER = 2;
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private Socket socket;

    ScriptedRouter() throws IOException {
        server.setSoTimeout((int) PATIENCE.toMillis());
    }

    static Multiplayer.Builder<byte[]> game() {
        return Multiplayer.game("test/1").timeout(PATIENCE).closeTimeout(PATIENCE);
    }

    static WireString text(String text) {
        return WireString.cut(text, 63);
    }

    static SessionInfo session(String name) {
        return new SessionInfo(1, text("local-router"), text(name), text("Player"), 2, 4, text("test/1"), true);
    }

    static MemberInfo member(int id) {
        return new MemberInfo(id, text("Player"), text("test/1"), id == YOU);
    }

    static RouterMessage welcome(int features, int maxPayload) {
        return new RouterMessage.Welcome(YOU, text("local-router"), features, maxPayload, 0);
    }

    /** The header of the result lies in an array that holds the whole frame. */
    static FrameHeader frame(FrameType kind, byte[] body) {
        byte[] bytes = ByteBuffer.allocate(FrameHeader.BYTES + body.length)
                .put(FrameHeader.BYTES, body)
                .array();
        return new FrameHeader().wrap(bytes, 0).init(kind, body.length).sender(OTHER);
    }

    static FrameHeader compressed(FrameType kind, byte[] block, int payloadSize) {
        return frame(kind, block)
                .init(kind, payloadSize)
                .compressedBody(block.length)
                .sender(OTHER);
    }

    static FrameHeader zeros(FrameType kind, int size) {
        byte[] block = new byte[Lz4Block.maxSize(size)];
        return compressed(kind, Arrays.copyOf(block, Lz4Block.compress(new byte[size], 0, size, block, 0)), size);
    }

    RouterAddress address() {
        return RouterAddress.of("127.0.0.1", server.getLocalPort());
    }

    /** Takes the client's connection, and returns its HELLO. */
    FrameHeader accept() throws IOException {
        socket = server.accept();
        socket.setSoTimeout((int) PATIENCE.toMillis());
        return read();
    }

    void greet() throws IOException {
        answer(accept(), welcome(0, 0));
    }

    /** Lets a client join a session that has one other member. */
    Session<byte[]> seat(Multiplayer.Builder<byte[]> game, RouterMessage welcome) throws Exception {
        Session<byte[]> session = game.build().join(address(), 1);
        answer(accept(), welcome);
        FrameHeader join = read();
        answer(join, new RouterMessage.Joined(session("Den")));
        answer(join, new RouterMessage.MemberList(1, List.of(member(YOU), member(OTHER))));
        session.joined().await();
        return session;
    }

    Session<byte[]> seat(Multiplayer.Builder<byte[]> game) throws Exception {
        return seat(game, welcome(0, 0));
    }

    FrameHeader read() throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        int length = Integer.reverseBytes(in.readInt());
        byte[] frame = ByteBuffer.allocate(4 + length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(length)
                .array();
        in.readFully(frame, 4, length);
        return new FrameHeader().wrap(frame, 0);
    }

    void answer(FrameHeader request, RouterMessage answer) throws IOException {
        write(answer.toFrame(YOU).request(request.request()));
    }

    void write(FrameHeader frame) throws IOException {
        socket.getOutputStream().write(frame.array());
    }

    void endOutput() throws IOException {
        socket.shutdownOutput();
    }

    void hangUp() throws IOException {
        if (socket != null) {
            socket.close();
        }
    }

    @Override
    public void close() throws IOException {
        hangUp();
        server.close();
    }
}
