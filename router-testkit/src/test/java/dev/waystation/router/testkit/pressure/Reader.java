package dev.waystation.router.testkit.pressure;

import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.testkit.Machine;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A member that polls every frame, numbers what it sends, and checks that what it gets has no gap and no repeat. */
final class Reader implements SessionListener<byte[]> {
    static final int HEADER_BYTES = 2 * Integer.BYTES;

    /** It does not compress, so a message costs the router its whole size. */
    private static final byte[] NOISE = new byte[8 << 20];

    static {
        new SplittableRandom(0).nextBytes(NOISE);
    }

    final Machine machine;
    final Session<byte[]> session;

    @Nullable
    Reason closed;

    int interruptions;

    // By the other's id, with 0 for its own broadcasts and the negative id for theirs.
    private final Map<Integer, Integer> sent = new HashMap<>();
    private final Map<Integer, Integer> received = new HashMap<>();

    Reader(Machine machine, Function<Multiplayer<byte[]>, Session<byte[]>> entry) {
        this.machine = machine;
        this.session = entry.apply(Multiplayer.game("pressure/1")
                .player(machine.name())
                .sendQueueBytes(128 * 1024)
                .network(machine.network())
                .build());
    }

    /** Broadcasts if there is no target. Returns whether the message was accepted. */
    boolean send(@Nullable Reader target, int size) {
        int to = target == null ? 0 : target.id();
        byte[] message = Arrays.copyOf(NOISE, size);
        ByteBuffer.wrap(message).putInt(to).putInt(sent.getOrDefault(to, 0));
        boolean accepted = (to == 0 ? session.broadcast(message) : session.send(to, message)).accepted();
        sent.merge(to, accepted ? 1 : 0, Integer::sum);
        return accepted;
    }

    boolean hasAllFrom(Reader sender) {
        return sender.equals(this)
                || (received.getOrDefault(-sender.id(), 0).equals(sender.sent.getOrDefault(0, 0))
                        && received.getOrDefault(sender.id(), 0).equals(sender.sent.getOrDefault(id(), 0)));
    }

    @Override
    public void onMessage(Member from, byte[] message) {
        ByteBuffer header = ByteBuffer.wrap(message);
        int stream = header.getInt() == 0 ? -from.id() : from.id();
        int expected = received.merge(stream, 1, Integer::sum) - 1;
        if (header.getInt() != expected
                || !Arrays.equals(message, HEADER_BYTES, message.length, NOISE, HEADER_BYTES, message.length)) {
            throw new AssertionError("corrupted: " + machine + " did not get message " + expected + " of " + from);
        }
    }

    @Override
    public void onInterrupted(Reason reason) {
        interruptions++;
    }

    @Override
    public void onClosed(Reason reason) {
        closed = reason;
    }

    private int id() {
        return session.self().id();
    }
}
