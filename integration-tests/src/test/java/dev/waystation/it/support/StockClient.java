package dev.waystation.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waystation.it.support.Frame.Kind;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A client that behaves as orion2re's does: it offers no features, sends linked LZ4 blocks, and reads its socket only when
 * it is asked to. It shares no code with the product. One thread may send while another receives.
 */
public final class StockClient implements Closeable {
    public static final int HEADER_BYTES = 38;

    private static final int MAGIC = 0x5452324F;
    private static final short VERSION = 2;
    private static final String BUILD = "stock";

    /** Fixed and small, so that what a client does not read waits in the router and not in this machine's kernel. */
    private static final int RECEIVE_BUFFER_BYTES = 64 * 1024;

    private final Socket socket = new Socket();
    private final DataInputStream in;
    private final LinkedLz4 sent = new LinkedLz4();
    private final LinkedLz4 received = new LinkedLz4();
    private int id;

    /** Connects to a port of this machine, and says nothing yet. */
    public StockClient(int port) throws IOException {
        int deadline = (int) Patience.DEADLINE.toMillis();
        socket.setReceiveBufferSize(RECEIVE_BUFFER_BYTES);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(deadline);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), deadline);
        in = new DataInputStream(socket.getInputStream());
    }

    public static StockClient greeted(int port) throws IOException {
        StockClient client = new StockClient(port);
        client.hello().expect(Kind.WELCOME);
        return client;
    }

    /** Returns the router's answer, which may be a refusal. */
    public Frame hello() throws IOException {
        return hello(0);
    }

    /** The same, but offers these feature bits. */
    public Frame hello(int features) throws IOException {
        byte[] payload = fields("Player", (int) VERSION);
        sent.append(payload);
        write(frame(Kind.HELLO, false, 0, 0, payload.length, payload)
                .putInt(14, features)
                .array());
        Frame answer = receive();
        if (answer.kind() == Kind.WELCOME) {
            id = answer.firstNumber();
        }
        return answer;
    }

    public int id() {
        return id;
    }

    /** Returns the id of the new session. */
    public int host(int seats) throws IOException {
        request(Kind.REGISTER_SESSION, 0, 0, fields("Room", "", BUILD, (short) seats));
        int session = receive().expect(Kind.SESSION_REGISTERED).session();
        receive().expect(Kind.MEMBER_LIST);
        return session;
    }

    public void join(int session) throws IOException {
        request(Kind.JOIN_SESSION, session, 0, fields(BUILD));
        receive().expect(Kind.JOINED_SESSION);
        receive().expect(Kind.MEMBER_LIST);
    }

    public void leave() throws IOException {
        request(Kind.LEAVE_SESSION, 0, 0, new byte[0]);
        receive().expect(Kind.LEFT_SESSION);
    }

    public void remove(StockClient member) throws IOException {
        request(Kind.REMOVE_MEMBER, 0, member.id, fields("no reason"));
        receive().expect(Kind.OK);
    }

    /** Also shows that the connection is served, and that no other message was waiting. */
    public int countOpenSessions() throws IOException {
        request(Kind.LIST_SESSIONS, 0, 0, new byte[0]);
        return receive().expect(Kind.SESSION_LIST).firstNumber();
    }

    public void send(StockClient recipient, byte[] payload) throws IOException {
        request(Kind.SEND_TO, 0, recipient.id, payload);
    }

    public void broadcast(byte[] payload) throws IOException {
        request(Kind.SEND_BROADCAST, 0, 0, payload);
    }

    /** Starts a plain broadcast, whose body the caller may {@link #write} or hold back. Later blocks could not link. */
    public void announceBroadcast(int size) throws IOException {
        write(frame(Kind.SEND_BROADCAST, false, 0, 0, size, new byte[0])
                .putInt(0, HEADER_BYTES - Integer.BYTES + size)
                .array());
    }

    public void write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    public Frame receive() throws IOException {
        ByteBuffer header = ByteBuffer.wrap(read(HEADER_BYTES)).order(ByteOrder.LITTLE_ENDIAN);
        byte[] body = read(header.getInt(0) + Integer.BYTES - HEADER_BYTES);
        int size = header.getInt(34);
        boolean compressed = header.getShort(4) == 1;
        if (header.getInt(6) != MAGIC || header.getShort(10) != VERSION || (!compressed && body.length != size)) {
            throw new AssertionError("the router broke the framing: " + Arrays.toString(header.array()));
        }
        if (compressed) {
            body = received.decompress(body, size);
        } else {
            received.append(body);
        }
        return new Frame(Kind.of(header.getShort(12)), header.getInt(18), header.getInt(22), body);
    }

    public boolean hasInput() throws IOException {
        return in.available() > 0;
    }

    /** Blocks until a byte comes, or the end. */
    public boolean isClosedByRouter() throws IOException {
        return in.read() < 0;
    }

    /** Ends the connection with a TCP reset, as a crash does. */
    public void reset() throws IOException {
        socket.setSoLinger(true, 0);
        socket.close();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private void request(Kind kind, int session, int target, byte[] payload) throws IOException {
        boolean compressed = payload.length > 0;
        byte[] body = compressed ? sent.compress(payload) : payload;
        write(frame(kind, compressed, session, target, payload.length, body).array());
    }

    private byte[] read(int count) throws IOException {
        byte[] bytes = new byte[count];
        in.readFully(bytes);
        return bytes;
    }

    private static ByteBuffer frame(Kind kind, boolean compressed, int session, int target, int size, byte[] body) {
        return ByteBuffer.allocate(HEADER_BYTES + body.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(HEADER_BYTES - Integer.BYTES + body.length)
                .putShort((short) (compressed ? 1 : 0))
                .putInt(MAGIC)
                .putShort(VERSION)
                .putShort(kind.number())
                .putInt(0) // flags
                .putInt(session)
                .putInt(0) // sender
                .putInt(target)
                .putInt(1) // request
                .putInt(size)
                .put(body);
    }

    /** Each is a string, a u16 or a u32. */
    private static byte[] fields(Object... fields) {
        ByteBuffer payload = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);
        for (Object field : fields) {
            if (field instanceof String text) {
                payload.putInt(text.length()).put(text.getBytes(UTF_8));
            } else if (field instanceof Short number) {
                payload.putShort(number);
            } else {
                payload.putInt((Integer) field);
            }
        }
        return Arrays.copyOf(payload.array(), payload.position());
    }
}
