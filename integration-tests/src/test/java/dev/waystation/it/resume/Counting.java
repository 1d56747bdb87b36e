package dev.waystation.it.resume;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.support.Patience;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionOptions;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.function.BooleanSupplier;

/** One of two players. It numbers what it sends, and fails unless it gets each of the other's numbers once, whole and in order. */
final class Counting implements SessionListener<byte[]>, AutoCloseable {
    static final int MAX_MESSAGE_BYTES = 64 * 1024;

    private static final byte[] NOISE = new byte[MAX_MESSAGE_BYTES];
    private static final Duration FRAME = Duration.ofMillis(1);

    static {
        new Random(1).nextBytes(NOISE);
    }

    final Session<byte[]> session;
    int sent;
    int received;
    int interruptions;
    int resumes;

    private Counting(Session<byte[]> session) throws Exception {
        this.session = session;
        session.joined().await();
    }

    static Multiplayer.Builder<byte[]> named(String name) {
        return Multiplayer.game("counting/1").player(name).timeout(Patience.DEADLINE);
    }

    static Counting host(Multiplayer.Builder<byte[]> player, RouterAddress router) throws Exception {
        return new Counting(player.build().host(router, SessionOptions.named("Den")));
    }

    static Counting join(Multiplayer.Builder<byte[]> player, RouterAddress router, Counting host) throws Exception {
        return new Counting(
                player.build().join(router, host.session.joined().await().id()));
    }

    /** Polls both until the condition holds. */
    static void play(Counting one, Counting other, String what, BooleanSupplier done) throws InterruptedException {
        long start = System.nanoTime();
        while (!done.getAsBoolean()) {
            assertThat(Duration.ofNanos(System.nanoTime() - start))
                    .as("the wait for %s", what)
                    .isLessThan(Patience.DEADLINE);
            if (one.poll() + other.poll() == 0) {
                one.session.awaitEvent(FRAME);
            }
        }
    }

    /** The message does not compress, so it is no smaller on the wire. Returns false if the queue is full. */
    boolean trySend(int size) {
        byte[] message = Arrays.copyOf(NOISE, size);
        ByteBuffer.wrap(message).putInt(sent).putInt(size);
        boolean accepted = session.broadcast(message).accepted();
        sent += accepted ? 1 : 0;
        return accepted;
    }

    void send(int count, int size) {
        for (int i = 0; i < count; i++) {
            assertThat(trySend(size)).as("room in the queue").isTrue();
        }
    }

    int poll() {
        return session.poll(this);
    }

    @Override
    public void onMessage(Member from, byte[] message) {
        ByteBuffer fields = ByteBuffer.wrap(message);
        assertThat(fields.getInt()).as("the next number").isEqualTo(received++);
        assertThat(fields.getInt()).isEqualTo(message.length);
        int body = fields.position();
        assertThat(Arrays.mismatch(message, body, message.length, NOISE, body, message.length))
                .isEqualTo(-1);
    }

    @Override
    public void onInterrupted(Reason reason) {
        interruptions++;
    }

    @Override
    public void onResumed() {
        resumes++;
    }

    @Override
    public void onMemberLeft(Member member, LeaveReason reason) {
        throw new AssertionError(member.name() + " has left");
    }

    @Override
    public void onClosed(Reason reason) {
        throw new AssertionError("closed: " + reason);
    }

    @Override
    public void close() {
        session.close();
    }
}
