package dev.waystation.router.fleet.internal;

import static dev.waystation.router.fleet.internal.TestRouter.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class DirtySessionsTest {
    private final DirtySessions dirty = new DirtySessions();

    @Test
    void aSessionWaitsOnceWithItsLatestStateAndItsFirstTime() {
        for (int change = 0; change < 1000; change++) {
            dirty.put(entry(1, "turn " + change), OptionalLong.of(change));
        }
        assertThat(dirty.take(10).changed())
                .containsExactly(new DirtySessions.Tracked(entry(1, "turn 999"), OptionalLong.of(0)));
        assertThat(dirty.put(entry(1, "turn 999"), OptionalLong.empty())).isFalse();
        assertThat(dirty.waiting()).isZero();
    }

    @Test
    void sessionsThatComeAndGoInAnOutageDoNotPileUp() {
        dirty.put(entry(-1, "stays"), OptionalLong.empty());
        for (int id = 0; id < 3 * DirtySessions.MAX_REMOVALS; id++) {
            dirty.put(entry(id, "brief"), OptionalLong.empty());
            dirty.remove(id);
        }
        assertThat(dirty.waiting()).isLessThanOrEqualTo(DirtySessions.MAX_REMOVALS + 1);
        assertThat(dirty.hasOverflowed()).isTrue();

        dirty.markAllDirty(List.of(7));
        DirtySessions.Batch batch = dirty.take(10);
        assertThat(batch.removed()).containsExactly(7);
        assertThat(batch.changed()).extracting(DirtySessions.Tracked::entry).containsExactly(entry(-1, "stays"));
    }
}
