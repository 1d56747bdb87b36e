package dev.waystation.router.service.internal.epoll;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.testing.RawClient;
import dev.waystation.router.service.testing.Route;
import io.netty.channel.epoll.Epoll;
import io.netty.handler.ssl.OpenSsl;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AllocationTest {
    private static final int MESSAGES_PER_ROUND = 1000;

    /** Loading classes and compiling allocate now and then, so a round without them is waited for. */
    private static final int MAX_ROUNDS = 60;

    @ParameterizedTest
    @EnumSource(names = {"PLAIN", "WSS_BY_PROXY"})
    void forwardingSmallMessagesAllocatesNothingOnTheRoutersThread(Route route) throws Exception {
        assumeTrue(route == Route.PLAIN || OpenSsl.isAvailable(), "the JDK's TLS allocates for every record");
        assumeTrue(Epoll.isAvailable(), "without epoll, the JDK's selector allocates for every loop pass");
        try (Router router = route.apply(Router.onLoopback())
                        .limits(Limits.defaults().with(Limit.KEEPALIVE, 3_600_000))
                        .start();
                RawClient sender = new RawClient(route.open(router)).greet();
                RawClient reader = new RawClient(route.open(router)).greet()) {
            sender.hostFor(reader);
            byte[] plain = RawClient.broadcast(new byte[64]);
            // 59 bytes repeated from the history and five literals, as a stock client would send it, to network id 2.
            byte[] linked = RawClient.broadcast(new byte[] {0x0F, 64, 0, 40, 0x50, 1, 2, 3, 4, 5});
            new FrameHeader()
                    .wrap(linked, 0)
                    .init(FrameType.SEND_TO, 64)
                    .compressedBody(10)
                    .target(2);

            long allocated = Long.MAX_VALUE;
            for (int round = 0; round < MAX_ROUNDS && allocated > 0; round++) {
                long before = allocatedByRouter();
                for (int i = 0; i < MESSAGES_PER_ROUND; i++) {
                    sender.send(i % 2 == 0 ? plain : linked);
                    assertThat(reader.read(FrameType.GAME_DATA)).hasSize(64);
                }
                allocated = allocatedByRouter() - before;
            }

            assertThat(allocated)
                    .as("bytes allocated for %d messages", MESSAGES_PER_ROUND)
                    .isZero();
        }
    }

    @SuppressWarnings("deprecation") // Java 17 has no Thread.threadId.
    private static long allocatedByRouter() {
        Thread loop = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("waystation-router"))
                .findAny()
                .orElseThrow();
        long bytes = ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getThreadAllocatedBytes(loop.getId());
        assertThat(bytes).as("this JVM counts allocations").isPositive();
        return bytes;
    }
}
