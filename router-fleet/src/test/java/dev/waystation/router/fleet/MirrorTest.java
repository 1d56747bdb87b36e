package dev.waystation.router.fleet;

import static dev.waystation.router.fleet.Member.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class MirrorTest {
    private final Mirror mirror = new Mirror();

    @Test
    void aSessionWaitsOnceWithItsLatestStateAndItsFirstTime() {
        for (int change = 0; change < 1000; change++) {
            mirror.put(entry(1, "turn " + change), OptionalLong.of(change));
        }
        assertThat(mirror.take(10).changed())
                .containsExactly(new Mirror.Held(entry(1, "turn 999"), OptionalLong.of(0)));
        assertThat(mirror.put(entry(1, "turn 999"), OptionalLong.empty())).isFalse();
        assertThat(mirror.waiting()).isZero();
    }

    @Test
    void sessionsThatComeAndGoInAnOutageDoNotPileUp() {
        mirror.put(entry(-1, "stays"), OptionalLong.empty());
        for (int id = 0; id < 3 * Mirror.MAX_REMOVALS; id++) {
            mirror.put(entry(id, "brief"), OptionalLong.empty());
            mirror.remove(id);
        }
        assertThat(mirror.waiting()).isLessThanOrEqualTo(Mirror.MAX_REMOVALS + 1);
        assertThat(mirror.hasOverflowed()).isTrue();

        mirror.startOver(List.of(7));
        Mirror.Batch batch = mirror.take(10);
        assertThat(batch.removed()).containsExactly(7);
        assertThat(batch.changed()).extracting(Mirror.Held::entry).containsExactly(entry(-1, "stays"));
    }
}
