package dev.waystation.router.service.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A blocking WebSocket client that sends whatever frames it is told to. */
public final class RawWebSocket {
    static final int BINARY = 0x82;
    public static final int CLOSE = 0x88;

    public record Frame(int first, ByteBuffer payload) {}

    private static final byte[] MASK = {0x37, (byte) 0xFA, 0x21, 0x3D};

    private final DataInputStream in;
    private final OutputStream out;

    public RawWebSocket(Socket socket) throws IOException {
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        out = socket.getOutputStream();
    }

    /** With the key of RFC 6455's example. */
    public static String request(String path, String... moreHeaders) {
        return "GET " + path + " HTTP/1.1\r\nHost: router.example:8080\r\nupgrade: WebSocket\r\n"
                + "Connection: keep-alive, Upgrade\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
                + "Sec-WebSocket-Version: 13\r\n"
                + String.join(
                        "",
                        Arrays.stream(moreHeaders).map(line -> line + "\r\n").toList())
                + "\r\n";
    }

    public static byte[] frame(int first, byte[] payload) {
        ByteBuffer frame = ByteBuffer.allocate(14 + payload.length).put((byte) first);
        if (payload.length < 126) {
            frame.put((byte) (0x80 | payload.length));
        } else if (payload.length < 65_536) {
            frame.put((byte) 0xFE).putShort((short) payload.length);
        } else {
            frame.put((byte) 0xFF).putLong(payload.length);
        }
        frame.put(MASK);
        for (int i = 0; i < payload.length; i++) {
            frame.put((byte) (payload[i] ^ MASK[i % 4]));
        }
        return Arrays.copyOf(frame.array(), frame.position());
    }

    public String upgrade(String path, String... moreHeaders) throws IOException {
        out.write(request(path, moreHeaders).getBytes(ISO_8859_1));
        return response();
    }

    public String response() throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            head.append((char) in.readUnsignedByte());
        }
        return head.toString();
    }

    public void send(int first, byte[] payload) throws IOException {
        out.write(frame(first, payload));
    }

    public Frame receive() throws IOException {
        int first = in.readUnsignedByte();
        int length = in.readUnsignedByte();
        length = length == 126 ? in.readUnsignedShort() : length == 127 ? (int) in.readLong() : length;
        return new Frame(first, ByteBuffer.wrap(in.readNBytes(length)));
    }

    public FrameStream asLine(Socket socket) {
        OutputStream messages = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                send(BINARY, new byte[] {(byte) value});
            }

            @Override
            public void write(byte[] bytes, int from, int count) throws IOException {
                send(BINARY, Arrays.copyOfRange(bytes, from, from + count));
            }
        };
        return new FrameStream(socket, new Payloads(), messages, () -> send(CLOSE, new byte[0]));
    }

    private final class Payloads extends InputStream {
        private Frame frame = new Frame(BINARY, ByteBuffer.allocate(0));

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int from, int room) throws IOException {
            while (room > 0 && frame.first() == BINARY && !frame.payload().hasRemaining()) {
                frame = receive();
            }
            if (frame.first() != BINARY) {
                return -1;
            }
            int count = Math.min(room, frame.payload().remaining());
            frame.payload().get(into, from, count);
            return count;
        }
    }
}
