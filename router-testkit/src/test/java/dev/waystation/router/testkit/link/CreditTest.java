package dev.waystation.router.testkit.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import org.junit.jupiter.api.Test;

/** Ada floods Ben, whose game takes 250 events in each frame. */
class CreditTest {
    private static final int CAP = 250;
    private static final int FRAMES_PER_SECOND = 60;

    private final Table table = new Table(
            Limits.defaults().with(Limit.BACKLOG, 1 << 20).with(Limit.MAX_PAYLOAD, 64 << 10),
            Table.DEN,
            game -> game.sendQueueBytes(4 << 20));

    CreditTest() throws Exception {}

    private int floodFor(int seconds) {
        int polled = 0;
        for (int frame = 0; frame < seconds * FRAMES_PER_SECOND; frame++) {
            while (table.ada.session.broadcast("").accepted()) {
                // Until the queue is full.
            }
            polled += table.ben.session.poll((from, text) -> {}, CAP);
            table.runSeconds(1.0 / FRAMES_PER_SECOND);
        }
        return polled;
    }

    @Test
    void aboutASecondOfPollsWaitsSoLaterEventsAreNotBuried() {
        int polled = floodFor(8);

        assertThat(polled).isGreaterThan(7 * FRAMES_PER_SECOND * CAP);
        assertThat(table.ben.session.poll((from, text) -> {})).isBetween(CAP, 2 * FRAMES_PER_SECOND * CAP);
        assertThat(table.router.count(Counter.HELD_BACK)).isPositive();
        assertThat(table.router.count(Counter.CLOSED_TOO_SLOW)).isZero();
    }

    @Test
    void aQueueThatFilledBehindALoadingScreenCostsNoSeatWhileItIsPolled() {
        for (int i = 0; i < 100_000; i++) {
            table.ada.session.broadcast("");
        }
        table.net.settle();

        floodFor(12);

        assertThat(table.router.count(Counter.HELD_BACK)).isPositive();
        assertThat(table.router.count(Counter.CLOSED_TOO_SLOW)).isZero();
    }
}
