package dev.waystation.it.resume;

import static dev.waystation.it.resume.Counting.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.support.Patience;
import dev.waystation.it.support.Transports;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Transport;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("ci")
@Timeout(300)
class FloodTest {
    private static final int MIB = 1 << 20;
    private static final int MESSAGE_BYTES = 16 * 1024;
    private static final int MESSAGES = 4096;
    private static final Duration SILENCE = Duration.ofSeconds(2);

    private static final RouterConfig TIGHT = Router.onLoopback()
            .limits(Limits.defaults()
                    .with(Limit.MAX_PAYLOAD, Counting.MAX_MESSAGE_BYTES)
                    .with(Limit.BACKLOG, MIB)
                    .with(Limit.STALL_TIMEOUT, 300_000)
                    .with(Limit.HEARTBEAT_TIMEOUT, SILENCE.toMillis()));

    private static Multiplayer.Builder<byte[]> player(String name) {
        return named(name).sendQueueBytes(MIB).receiveQueueBytes(MIB);
    }

    /** Sends until the queue is full, and returns whether it took anything. */
    private static boolean flood(Counting player) {
        int before = player.sent;
        while (player.sent < MESSAGES && player.trySend(MESSAGE_BYTES)) {
            // The sending is in the condition.
        }
        return player.sent > before;
    }

    @ParameterizedTest
    @EnumSource(names = {"TCP", "TLS", "WS"})
    void twoWhoFloodEachOtherNeitherDeadlockNorTimeOut(Transport transport) throws Exception {
        try (Router router = Transports.offering(transport, TIGHT).start();
                Counting ada = Counting.host(player("Ada"), Transports.addressOf(router));
                Counting ben = Counting.join(player("Ben"), Transports.addressOf(router), ada)) {
            // Neither polls, so every queue between them fills, and stays full for longer than a link may be silent.
            Patience.await("both to be stuck").during(SILENCE.plusMillis(500)).until(() -> !flood(ada) && !flood(ben));
            assertThat(Math.max(ada.sent, ben.sent)).isLessThan(MESSAGES / 4);
            assertThat(router.counters().get(Counter.HELD_BACK)).isGreaterThanOrEqualTo(2);

            Counting.play(ada, ben, "the flood to pass", () -> {
                flood(ada);
                flood(ben);
                return ada.received == MESSAGES && ben.received == MESSAGES;
            });
            assertThat(ada.interruptions + ben.interruptions).isZero();
            assertThat(router.counters()).containsEntry(Counter.WENT_AWAY, 0L);
        }
    }
}
