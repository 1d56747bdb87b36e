package dev.waystation.protocol.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import org.junit.jupiter.api.Test;

class LinkStateTest {
    private final LinkState state = new LinkState(4096, 4096);

    @Test
    void aPositionThatGoesBackIsRefusedSinceFramesWouldBeTakenTwice() {
        state.took(100);
        state.took(100);

        assertThatIllegalStateException().isThrownBy(() -> state.took(99));
        assertThat(state.taken()).isEqualTo(100);
    }

    @Test
    void negativeRoomIsRefusedSinceThePeerWouldReadItAsHugeCredit() {
        state.setRoom(0);

        assertThatIllegalStateException().isThrownBy(() -> state.setRoom(-1));
    }
}
