package dev.waystation.router.testkit.simulation;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.router.client.Network;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.internal.platform.ConnectionHandler;
import dev.waystation.router.client.internal.platform.Platform;
import dev.waystation.router.testkit.Machine;
import dev.waystation.router.testkit.TestNetwork;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a machine's line at an exact byte. One direction passes nothing from that byte on, and the reset follows a little
 * later, so the other direction delivers what is never acknowledged.
 */
final class Scissors {
    private final TestNetwork network;
    private final Machine machine;
    private final Ledger ledger;
    private final SplittableRandom random;
    private boolean cutsSent;
    private long bytesUntilCut = Long.MAX_VALUE;

    Scissors(TestNetwork network, Machine machine, Ledger ledger, SplittableRandom random) {
        this.network = network;
        this.machine = machine;
        this.ledger = ledger;
        this.random = random;
    }

    /** The machine's network, with these scissors on every connection. */
    Network network() {
        Platform real = (Platform) machine.network();
        return (Network) Proxy.newProxyInstance(
                Platform.class.getClassLoader(),
                new Class<?>[] {Platform.class},
                (proxy, method, arguments) -> method.getName().equals("dial")
                        ? real.dial(new Tapped((ConnectionHandler) arguments[0]))
                        : method.invoke(real, arguments));
    }

    /** Every order of magnitude is as likely, so that cuts fall in handshakes and in large bodies alike. */
    void cutSoon() {
        cutsSent = random.nextBoolean();
        bytesUntilCut = random.nextInt(1 << random.nextInt(4, 17));
    }

    void putAway() {
        bytesUntilCut = Long.MAX_VALUE;
    }

    /** One direction of one connection. */
    private final class Stream {
        private final boolean sent;
        private final FrameHeader length = new FrameHeader().wrap(new byte[FrameHeader.LENGTH_BYTES], 0);
        private int inFrame;
        private boolean severed;

        Stream(boolean sent) {
            this.sent = sent;
        }

        /** Returns how many of these bytes get through. */
        int pass(byte[] bytes, int from, int count) {
            if (severed) {
                return 0;
            }
            int passed = count;
            if (sent == cutsSent) {
                passed = (int) Math.min(count, bytesUntilCut);
                bytesUntilCut -= passed;
            }
            follow(bytes, from, from + passed);
            if (passed < count) {
                sever();
            }
            return passed;
        }

        private void follow(byte[] bytes, int from, int end) {
            for (int at = from; at < end; ) {
                if (inFrame < FrameHeader.LENGTH_BYTES) {
                    length.array()[inFrame++] = bytes[at++];
                } else {
                    int part = Math.min(end - at, length.frameSize() - inFrame);
                    at += part;
                    inFrame = (inFrame + part) % length.frameSize();
                }
            }
        }

        private void sever() {
            severed = true;
            putAway();
            if (inFrame > FrameHeader.BYTES) {
                ledger.note(sent ? Situation.CUT_IN_BODY_SENT : Situation.CUT_IN_BODY_RECEIVED);
            } else if (inFrame > 0) {
                ledger.note(sent ? Situation.CUT_IN_HEADER_SENT : Situation.CUT_IN_HEADER_RECEIVED);
            }
            network.after(Duration.ofMillis(random.nextInt(150)), machine::cut);
        }
    }

    private final class Tapped implements ConnectionHandler {
        private final ConnectionHandler client;
        private final Stream in = new Stream(false);
        private final Stream out = new Stream(true);

        Tapped(ConnectionHandler client) {
            this.client = client;
        }

        @Override
        public void received(byte[] bytes, int from, int count) {
            int passed = in.pass(bytes, from, count);
            if (passed > 0) {
                client.received(bytes, from, passed);
            }
        }

        @Override
        public void takeOutput(ByteBuffer into) {
            int start = into.position();
            client.takeOutput(into);
            into.position(start + out.pass(into.array(), into.arrayOffset() + start, into.position() - start));
        }

        @Override
        public @Nullable RouterAddress prepare() {
            return client.prepare();
        }

        @Override
        public void connected(InetSocketAddress router) {
            client.connected(router);
        }

        @Override
        public boolean wantsInput() {
            return client.wantsInput();
        }

        @Override
        public boolean isOutputComplete() {
            return client.isOutputComplete();
        }

        @Override
        public void ended(@Nullable IOException problem) {
            client.ended(problem);
        }

        @Override
        public long checkDeadlines() {
            return client.checkDeadlines();
        }

        @Override
        public boolean isFinished() {
            return client.isFinished();
        }

        @Override
        public void release() {
            client.release();
        }
    }
}
