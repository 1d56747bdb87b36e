package dev.waystation.router.client.internal.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.waystation.protocol.internal.websocket.HttpHead;
import dev.waystation.protocol.internal.websocket.WebSocket;
import dev.waystation.protocol.internal.websocket.WebSocketDecoder;
import dev.waystation.protocol.internal.wire.FramingException;
import dev.waystation.router.client.RouterAddress;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.security.SecureRandom;
import java.util.Base64;

/** A WebSocket on top of a socket or of TLS. Each piece of the stream goes out as one binary message. */
final class WebSocketStream implements ByteStream {
    private static final int FRAME_BYTES = 32 * 1024;

    private final SecureRandom random = new SecureRandom();
    private final WebSocketDecoder decoder = WebSocketDecoder.ofServerFrames();
    private final ByteBuffer incoming = ByteBuffer.allocate(READ_BYTES);
    private final ByteBuffer outgoing = ByteBuffer.allocate(FRAME_BYTES);
    private final ByteStream below;
    private boolean belowOpen = true;
    private boolean holdsFirstFrames = true;
    private boolean closeQueued;

    private WebSocketStream(ByteStream below) {
        this.below = below;
        Buffers.flip(incoming);
        Buffers.flip(outgoing);
    }

    /** Returns when the router has agreed to the upgrade. */
    static ByteStream open(ByteStream below, RouterAddress router, SelectorLoop loop) throws IOException {
        WebSocketStream stream = new WebSocketStream(below);
        byte[] nonce = new byte[WebSocket.KEY_BYTES];
        stream.random.nextBytes(nonce);
        String key = Base64.getEncoder().encodeToString(nonce);
        ByteBuffer request = ByteBuffer.wrap(request(router, key).getBytes(ISO_8859_1));
        while (!below.write(request)) {
            loop.await(SelectionKey.OP_WRITE);
        }
        try {
            check(stream.awaitResponse(loop), key);
        } catch (FramingException e) {
            throw new ProtocolException("there is no WebSocket on that port: " + e.getMessage());
        }
        return stream;
    }

    static String request(RouterAddress router, String key) {
        String host = router.host().contains(":") ? "[" + router.host().replaceFirst("%.*", "") + "]" : router.host();
        // As a browser does, since a proxy may compare the header with a bare name.
        String port = router.port() == (router.transport().isEncrypted() ? 443 : 80) ? "" : ":" + router.port();
        return String.join(
                "\r\n",
                "GET " + router.path() + " HTTP/1.1",
                "Host: " + host + port,
                "User-Agent: Waystation",
                "Upgrade: websocket",
                "Connection: Upgrade",
                "Sec-WebSocket-Key: " + key,
                "Sec-WebSocket-Version: " + WebSocket.VERSION,
                "\r\n");
    }

    private HttpHead awaitResponse(SelectorLoop loop) throws IOException, FramingException {
        HttpHead.Reader reader = new HttpHead.Reader();
        HttpHead response;
        while ((response = reader.read(incoming)) == null) {
            if (!belowOpen) {
                throw new EOFException("it closed the connection before opening a WebSocket");
            }
            loop.await(SelectionKey.OP_READ);
            fill();
        }
        return response;
    }

    private static void check(HttpHead response, String key) throws ProtocolException {
        if (!response.firstLine().matches("HTTP/1\\.1 101\\b.*")) {
            throw new ProtocolException("it refused the WebSocket with " + response.firstLine());
        }
        if (!response.lists("upgrade", "websocket")
                || !WebSocket.accept(key).equals(response.header("sec-websocket-accept"))
                || response.header("sec-websocket-extensions") != null) {
            throw new ProtocolException("its answer does not open the WebSocket that was asked for");
        }
    }

    @Override
    public boolean read(ByteBuffer into) throws IOException {
        if (!holdsFirstFrames) {
            fill();
        }
        holdsFirstFrames = false;
        decoder.decode(incoming, into);
        WebSocketDecoder.End end = decoder.end();
        if (end == null) {
            return belowOpen;
        }
        if (end.problem() != null) {
            throw new ProtocolException(end.problem());
        }
        answerClose();
        return false;
    }

    @Override
    public boolean write(ByteBuffer from) throws IOException {
        while (below.write(outgoing)) {
            byte[] ping = decoder.takePing();
            if (ping != null) {
                frame(WebSocket.PONG, ByteBuffer.wrap(ping));
            } else if (from.hasRemaining()) {
                frame(WebSocket.BINARY, from);
            } else {
                return true;
            }
        }
        return false;
    }

    /** The socket stays open both ways: a reverse proxy would take its half-close for the end of both. */
    @Override
    public boolean endOutput() throws IOException {
        if (!closeQueued && below.write(outgoing)) {
            closeQueued = true;
            frame(WebSocket.CLOSE, ByteBuffer.wrap(WebSocket.Status.NORMAL.payload()));
        }
        return below.write(outgoing) && closeQueued;
    }

    private void answerClose() {
        try {
            endOutput();
        } catch (IOException e) {
            // The router need not wait for the answer.
        }
    }

    private void fill() throws IOException {
        Buffers.clear(incoming);
        belowOpen = below.read(incoming);
        Buffers.flip(incoming);
    }

    private void frame(int opcode, ByteBuffer payload) {
        int size = Math.min(payload.remaining(), FRAME_BYTES - WebSocket.MAX_HEADER_BYTES);
        int mask = random.nextInt();
        Buffers.clear(outgoing);
        WebSocket.putHeader(outgoing, opcode, size, true);
        outgoing.putInt(mask);
        WebSocket.move(payload, outgoing, size, mask);
        Buffers.flip(outgoing);
    }
}
