package dev.waystation.examples.arena.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WorldTest {
    private static final Match MATCH = new Match(1, 0);
    private static final Ship IN_A_CORNER = new Ship(new Point(-474, -314), Point.ZERO, Ship.RECHARGE_SECONDS);

    /** Player 1 is in a corner, and has carried six gems since the tenth second. */
    private static World at(double now) {
        Map<String, Claim> claims = new HashMap<>();
        for (int gem = 0; gem < 6; gem++) {
            claims.put(Integer.toString(gem), new Claim(1, 1, 0, 10));
        }
        return new World(now, MATCH, List.of(new Pilot(1, "Ada", false, false, IN_A_CORNER)), claims);
    }

    private static int pointsForDeliveryAt(double now) {
        Ship inGoal = new Ship(MATCH.goal(now), Point.ZERO, 1);
        return at(now).claimsBy(1, inGoal).values().stream()
                .mapToInt(Claim::points)
                .sum();
    }

    @Test
    void aLoadPaysMoreForEachGemDoubleAtTheEndAndNothingAfterIt() {
        assertThat(pointsForDeliveryAt(74.9)).isEqualTo(1 + 2 + 3 + 4 + 5 + 5);
        assertThat(pointsForDeliveryAt(75.1)).isEqualTo(40);
        assertThat(pointsForDeliveryAt(90)).isZero();
    }

    @Test
    void onlyADashStealsAndNotWhatHasJustChangedHands() {
        Ship dashing = new Ship(IN_A_CORNER.at(), Point.ZERO, 0);

        assertThat(at(11).claimsBy(2, dashing)).containsKeys("0", "5").containsValue(new Claim(1, 2, 0, 11));
        assertThat(at(11).claimsBy(2, IN_A_CORNER)).doesNotContainKey("0");
        assertThat(at(10.5).claimsBy(2, dashing)).doesNotContainKey("0");
    }

    @Test
    void aClaimLastsForItsOwnMatch() {
        World next = new World(5, new Match(2, 0), List.of(), at(5).claims());

        assertThat(at(5).looseGems()).map(Match.Gem::id).hasSize(22).startsWith("6");
        assertThat(next.looseGems()).hasSize(28);
        assertThat(next.load(1)).isEmpty();
    }

    @Test
    void aShipStaysOnTheFieldAndOutOfTheBumpers() {
        Random random = new Random(1);
        Ship ship = Ship.spawn(1);
        for (int turn = 0; turn < 200; turn++) {
            Controls controls = new Controls(Point.polar(random.nextDouble(7), 1), true, false);
            for (int step = 0; step < 40; step++) {
                ship = ship.step(controls, 0, List.of(), 0.02);
                assertThat(Math.abs(ship.at().x())).isLessThan(Field.HALF_WIDTH);
                assertThat(Math.abs(ship.at().y())).isLessThan(Field.HALF_HEIGHT);
                assertThat(Field.BUMPERS).map(ship.at()::distance).allMatch(gap -> gap > Field.BUMPER_RADIUS);
            }
        }
    }

    @Test
    void aShipThatCannotBeDrawnCannotBeMade() {
        assertThatIllegalArgumentException().isThrownBy(() -> new Point(Float.NaN, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> new Ship(new Point(1e30f, 0), Point.ZERO, 0));
    }
}
