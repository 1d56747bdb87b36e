package dev.waystation.router.client.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.router.client.Member;
import org.junit.jupiter.api.Test;

class PlayerSlotsTest {
    private final PlayerSlots slots = new PlayerSlots();

    @Test
    void mapsBothWaysUntilReleased() {
        slots.assign(3, new Member(700, "Ada", true));
        slots.assign(1, 900, "Ben");
        assertThat(slots.slotOf(700)).hasValue(3);
        assertThat(slots.networkIdOf(1)).hasValue(900);
        assertThat(slots.occupied()).containsExactly(1, 3);

        assertThat(slots.release(900)).hasValue(1);
        assertThat(slots.release(900)).isEmpty();
        assertThat(slots.slotOf(900)).isEmpty();
        assertThat(slots.networkIdOf(1)).isEmpty();
        assertThat(slots.occupied()).containsExactly(3);
    }

    @Test
    void playerWhoMovesLeavesTheOldSlotFree() {
        slots.assign(0, 700, "Ada");
        slots.release(700);
        slots.assign(2, 700, "Ada");
        assertThat(slots.networkIdOf(0)).isEmpty();

        slots.assign(0, 900, "Ben");
        assertThat(slots.occupied()).containsExactly(0, 2);
    }

    @Test
    void neitherSlotNorPlayerIsGivenOutTwice() {
        slots.assign(0, 700, "Ada");
        assertThatThrownBy(() -> slots.assign(0, 900, "Ben"))
                .hasMessage("cannot give slot 0 to #900; first release slot 0 (\"Ada\", #700)");
        assertThatThrownBy(() -> slots.assign(1, 700, "Ada")).hasMessageContaining("first release slot 0");
        assertThatThrownBy(() -> slots.assign(-1, 900, "Ben")).hasMessageContaining("slots count from 0");
        assertThat(slots.occupied()).containsExactly(0);
    }
}
