package dev.waystation.router.testkit.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.SendResult;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class HeartbeatTest {
    private static final Limits SMALL =
            Limits.defaults().with(Limit.MAX_PAYLOAD, 64 << 10).with(Limit.BACKLOG, 512 << 10);
    private static final String KILOBYTE = "k".repeat(1000);

    @Test
    void measuresTheRoundTrip() throws Exception {
        Table table = new Table();
        assertThat(table.ben.session.roundTrip().map(Duration::toMillis)).contains(60L);

        table.bensMachine.lag(Duration.ofMillis(100));
        table.runSeconds(5);

        assertThat(table.ben.session.roundTrip().map(Duration::toMillis)).contains(200L);
    }

    @Test
    void anIdleLinkStaysUp() throws Exception {
        Table table = new Table();
        table.runSeconds(600);
        assertThat(table.ben.heard()).isEmpty();
        assertThat(table.router.count(Counter.WENT_AWAY)).isZero();
    }

    @Test
    void bothEndsNoticeSilenceWithinTheTimeout() throws Exception {
        Table table = new Table(Limits.defaults(), Table.DEN.grace(Duration.ZERO));
        table.bensMachine.unplug();

        table.runSeconds(7);
        assertThat(table.ada.heard()).isEmpty();
        assertThat(table.ben.heard()).isEmpty();

        table.runSeconds(3.3);
        assertThat(table.ada.heard()).containsExactly("Ben TIMED_OUT");
        assertThat(table.ben.heard()).containsExactly("ROUTER_LOST");
        assertThat(table.ben.closed.message()).endsWith("nothing came from it for 10 s");
    }

    @Test
    void theRouterSetsTheTimeoutForBoth() throws Exception {
        Table table = new Table(Limits.defaults().with(Limit.HEARTBEAT_TIMEOUT, 1000), Table.DEN);
        table.runSeconds(20);
        table.bensMachine.unplug();

        table.runSeconds(1.3);

        assertThat(table.ada.heard()).containsExactly("Ben away");
        assertThat(table.ben.heard()).containsExactly("interrupted");
    }

    @Test
    void aMessageThatTakesLongerThanTheTimeoutIsNoSilence() throws Exception {
        Table table = new Table();
        table.bensMachine.bandwidth(10_000);
        String large = new Random(1)
                .ints(300_000, '!', '~')
                .mapToObj(Character::toString)
                .collect(Collectors.joining());

        table.ben.session.broadcastIncludingSelf(large);
        table.runSeconds(70);

        assertThat(table.ben.heard()).containsExactly(large);
        assertThat(table.ada.heard()).containsExactly(large);
    }

    @Test
    void aGameThatDoesNotPollStaysInUntilItsBacklogIsFull() throws Exception {
        Table table = new Table(SMALL, Table.DEN, game -> game.receiveQueueBytes(32 << 10));
        for (int i = 0; i < 400; i++) {
            table.ada.session.broadcast(KILOBYTE);
        }
        table.runSeconds(300);
        assertThat(table.ada.heard()).isEmpty();
        assertThat(table.router.count(Counter.MEMORY_BYTES)).isGreaterThan(350_000);

        for (int i = 0; i < 400; i++) {
            table.ada.session.broadcast(KILOBYTE);
        }
        table.runSeconds(1);

        assertThat(table.ada.heard()).containsExactly("Ben TOO_SLOW");
        table.net.runUntil(() -> table.ben.heard().contains("TOO_SLOW"));
    }

    @Test
    void whatComesWhileTheGameIsBehindIsStillRead() throws Exception {
        Table table = new Table(Limits.defaults(), Table.DEN, game -> game.receiveQueueBytes(32 << 10));
        List<String> sent = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            sent.add(i + "z".repeat(200_000));
            table.ada.session.broadcast(sent.get(i));
        }
        table.net.settle();

        List<String> heard = new ArrayList<>();
        table.net.runUntil(() -> heard.addAll(table.ben.heard()) && heard.size() == sent.size());

        assertThat(heard.equals(sent)).isTrue();
    }

    @Test
    void theLogsOfManyQuietListenersDoNotSpendTheMemory() throws Exception {
        Table table = new Table(Limits.defaults().with(Limit.MEMORY, 512 << 10), Table.DEN.seats(32));
        for (int i = 0; i < 28; i++) {
            Guest.on(table.net.machine("listener " + i))
                    .build()
                    .join(table.listing)
                    .joined()
                    .await();
        }

        for (int i = 0; i < 200; i++) {
            table.ada.session.broadcast(KILOBYTE);
            table.runSeconds(0.01);
        }

        assertThat(table.router.count(Counter.CLOSED_OUT_OF_MEMORY)).isZero();
        assertThat(table.router.count(Counter.DELIVERIES)).isEqualTo(200 * 29);
    }

    @Test
    void twoMembersWhoFloodEachOtherAreHeldBackAndNeverTimeOut() throws Exception {
        Table table = new Table(
                SMALL, Table.DEN, game -> game.receiveQueueBytes(64 << 10).sendQueueBytes(64 << 10));
        Guest[] both = {table.ada, table.ben};
        int[] sent = new int[2];
        int[] read = new int[2];

        for (int frame = 0; frame < 3000; frame++) {
            for (int side = 0; side < 2; side++) {
                int reader = side;
                while (both[side].session.broadcast(sent[side] + KILOBYTE) == SendResult.ACCEPTED) {
                    sent[side]++;
                }
                both[side].session.poll((from, text) -> assertThat(text).startsWith(read[reader]++ + "k"), 3);
            }
            table.runSeconds(0.02);
        }

        assertThat(table.router.count(Counter.HELD_BACK)).isGreaterThan(100);
        assertThat(table.router.count(Counter.WENT_AWAY)).isZero();
        assertThat(read[0]).isGreaterThan(8900);
        assertThat(read[1]).isGreaterThan(8900);
    }
}
