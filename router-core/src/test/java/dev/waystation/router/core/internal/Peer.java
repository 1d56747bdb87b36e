package dev.waystation.router.core.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.frame.FrameDecoder;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.protocol.internal.wire.WireException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A client on a {@link Bench}, whose socket takes only as many bytes as the test allows. */
final class Peer implements Transport {
    /** A frame that the router sent. */
    static final class Received {
        final FrameType kind;
        final FrameHeader header;
        final byte[] payload;

        Received(FrameType kind, FrameHeader header, byte[] payload) {
            byte[] copy = new byte[FrameHeader.BYTES];
            System.arraycopy(header.array(), header.offset(), copy, 0, copy.length);
            this.kind = kind;
            this.header = new FrameHeader().wrap(copy, 0);
            this.payload = payload;
        }

        RouterMessage message() {
            try {
                return RouterMessage.read(kind, header, new PayloadReader(payload));
            } catch (PayloadException e) {
                throw new AssertionError(e);
            }
        }
    }

    private final Bench bench;
    private final List<Received> received = new ArrayList<>();
    private final FrameDecoder decoder =
            new FrameDecoder((kind, header, payload) -> received.add(new Received(kind, header, payload)));
    private final Connection connection;
    private long room = Long.MAX_VALUE;

    int id;
    int writes;
    boolean beingRead = true;
    boolean outputShut;
    boolean closed;

    Peer(Bench bench, InetSocketAddress address) {
        this.bench = bench;
        decoder.dropHistory(); // The router promises never to send a linked block.
        connection = bench.core.accept(this, address, bench.now);
    }

    Peer hello(String name, int features) {
        send(new ClientMessage.Hello(Bench.text(name), FrameHeader.VERSION, features));
        id = ((RouterMessage.Welcome) only().message()).networkId();
        return this;
    }

    void send(ClientMessage message) {
        send(message.toFrame().array());
    }

    void send(byte[] bytes) {
        sendWithoutFlush(bytes, 0, bytes.length);
        bench.settle();
    }

    void sendWithoutFlush(byte[] bytes, int from, int count) {
        bench.core.received(connection, ByteBuffer.wrap(bytes, from, count), bench.now);
    }

    /** As the epoll transport does it, which leaves the moment of reading to the core. */
    void offer(byte[] bytes) {
        bench.core.readable(connection, () -> ByteBuffer.wrap(bytes), bench.now);
    }

    void hangUp() {
        bench.core.inputEnded(connection, CloseCause.BY_CLIENT, bench.now);
        bench.settle();
    }

    void stopReading() {
        room = 0;
    }

    void read(long bytes) {
        room = bytes;
        bench.core.writable(connection);
        bench.settle();
    }

    void readAll() {
        read(Long.MAX_VALUE);
    }

    /** What has arrived since the last call. */
    List<Received> take() {
        List<Received> taken = List.copyOf(received);
        received.clear();
        return taken;
    }

    List<FrameType> takeKinds() {
        return take().stream().map(frame -> frame.kind).toList();
    }

    Received only() {
        List<Received> taken = take();
        assertThat(taken).hasSize(1);
        return taken.get(0);
    }

    /** The wording of the ERROR that was the last thing to arrive. */
    String lastWords() {
        List<Received> taken = take();
        return ((RouterMessage.Failure) taken.get(taken.size() - 1).message())
                .wording()
                .text();
    }

    @Override
    public boolean isWritable() {
        return room > 0;
    }

    @Override
    public long write(Output output) {
        assertThat(outputShut || closed).as("written to after its end").isFalse();
        writes++;
        long before = room;
        output.visit((slab, offset, length) -> {
            int count = (int) Math.min(room, length);
            try {
                decoder.feed(slab.bytes().array(), offset, count);
            } catch (WireException e) {
                throw new AssertionError(e);
            }
            room -= count;
            return room > 0;
        });
        return before - room;
    }

    @Override
    public void setReading(boolean reading) {
        beingRead = reading;
    }

    @Override
    public void shutdownOutput() {
        outputShut = true;
    }

    @Override
    public void close() {
        closed = true;
    }
}
