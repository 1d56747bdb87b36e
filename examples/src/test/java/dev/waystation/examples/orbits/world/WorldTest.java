package dev.waystation.examples.orbits.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.waystation.examples.orbits.world.Craft.Part;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorldTest {
    private static final int FIRST_COORDINATE = 9;

    private final World world = new World(Save.newGame("Ada"), save -> {});
    private final Craft ship = world.flown().orElseThrow();

    @Test
    void aCraftCrossesToAnotherWorldUnchanged() throws IOException {
        assertThat(world.decode(world.encode(ship))).isEqualTo(ship);
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, 1e300})
    void refusesACraftThatIsNowhere(double x) {
        byte[] bytes = ByteBuffer.wrap(world.encode(ship))
                .putDouble(FIRST_COORDINATE, x)
                .array();

        assertThatIOException().isThrownBy(() -> world.decode(bytes));
    }

    @Test
    void refusesACraftThatIsCutShort() {
        byte[] whole = world.encode(ship);
        for (int length = 0; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatIOException().isThrownBy(() -> world.decode(cut));
        }
    }

    @Test
    void anAdoptedCraftWhoseIdIsTakenGetsAnother() {
        assertThat(world.adopt(ship)).isNotIn(0L, ship.id()).isEqualTo(world.activeCraftId());
        assertThat(world.crafts()).hasSize(2);
    }

    @Test
    void willNotFuseAStackThatCouldNotBeReadAgain() {
        Craft large = ship.with(Collections.nCopies(Craft.MAX_PARTS, new Part("Tank", "")));

        assertThat(world.fuse(ship.id(), large, "ben")).isFalse();
        assertThat(world.flown()).contains(ship);
    }
}
