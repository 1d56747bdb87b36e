package dev.waystation.examples.skirmish.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RulesTest {
    private static final World PLAINS = uniform(0);
    private static final World WOODS = uniform(1);
    private static final World ROCKS = uniform(2);

    @ParameterizedTest
    @CsvSource({"ddw, ddw,", "'DD, G5', dd, g5", "g5 d d, dd, g5", "dd5, d, d5", "a1, '', a1", "hold, '',"})
    void readsOrdersAsPeopleTypeThem(String typed, String path, String target) {
        assertThat(Orders.parse(typed)).contains(new Orders(path, target == null ? null : square(target)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "hello", "g10", "z5", "g5 g6", "5"})
    void refusesWhatIsNoOrder(String typed) {
        assertThat(Orders.parse(typed)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "dddd, You can drive 3 steps",
        "ddd g5, or 2 when you fire",
        "k3, k3 is 7 steps away; your range is 6",
        "ds, You cannot drive through e4"
    })
    void objectsWithTheReason(String typed, String reason) {
        Battle battle = battle(ROCKS, "d3", "j7");
        assertThat(Rules.objection(battle, 0, orders(typed)).orElseThrow()).contains(reason);
        assertThat(Rules.objection(battle, 0, orders("dd j3"))).isEmpty();
    }

    @Test
    void shellsLandAfterDrivingAndMustBeLoadedAgain() {
        Battle after = play(battle(PLAINS, "a1", "d1"), "d2", "s");
        assertThat(after.tanks()).map(Tank::score).containsExactly(2, 0);
        assertThat(after.tanks()).map(Tank::shells).containsExactly(0, 2);
        assertThat(Rules.objection(after, 0, orders("d2")).orElseThrow()).contains("no shells");
    }

    @Test
    void woodsStopSplashButNoDirectHit() {
        assertThat(play(battle(PLAINS, "a1", "d1"), "d2", "a1").tanks())
                .map(Tank::score)
                .containsExactly(1, 2);
        assertThat(play(battle(WOODS, "a1", "d1"), "d2", "a1").tanks())
                .map(Tank::score)
                .containsExactly(0, 2);
    }

    @Test
    void flagIsTakenOnlyByATankThatIsNotHit() {
        Battle taken = play(battle(PLAINS, "e5", "j5"), "dd", "hold");
        assertThat(taken.tanks()).map(Tank::score).containsExactly(3, 0);
        assertThat(taken.flag()).isNotEqualTo(Field.CENTRE);

        Battle denied = play(battle(PLAINS, "e5", "j5"), "dd", "g4");
        assertThat(denied.tanks()).map(Tank::score).containsExactly(0, 1);
        assertThat(denied.flag()).isEqualTo(Field.CENTRE);
    }

    @Test
    void tanksCrashButMayFollowEachOther() {
        assertThat(places(play(battle(PLAINS, "a1", "e1"), "ddd", "aaa"))).containsExactly("b1", "d1");
        assertThat(places(play(battle(PLAINS, "a1", "b1"), "d", "a"))).containsExactly("a1", "b1");
        assertThat(places(play(battle(PLAINS, "a1", "b1"), "dd", "dd"))).containsExactly("c1", "d1");
        assertThat(places(play(battle(PLAINS, "a1", "b1", "c1"), "d", "d", "hold")))
                .containsExactly("a1", "b1", "c1");
    }

    @Test
    void botsKeepTheRulesAndScoreOnAnyField() {
        World world = World.generate(1);
        for (int seed = 0; seed < 60; seed++) {
            Battle battle =
                    Battle.begin(world, seed, 18, List.of("A", "B", "C", "D").subList(0, 2 + seed % 3));
            while (!battle.isOver()) {
                Battle now = battle;
                List<Orders> orders = IntStream.range(0, now.tanks().size())
                        .mapToObj(slot -> Bot.orders(now, slot))
                        .toList();
                for (int slot = 0; slot < orders.size(); slot++) {
                    assertThat(Rules.objection(now, slot, orders.get(slot)))
                            .as("seed %d", seed)
                            .isEmpty();
                }
                battle = Rules.play(now, orders).battle();
                assertThat(places(battle)).as("seed %d", seed).doesNotHaveDuplicates();
                assertThat(battle.field().stepsFrom(battle.flag())).containsKeys(Field.STARTS.toArray(Square[]::new));
            }
            assertThat(battle.leaders().get(0).score()).as("seed %d", seed).isGreaterThan(Rules.FLAG_POINTS);
        }
    }

    private static Battle play(Battle battle, String... typed) {
        return Rules.play(battle, Stream.of(typed).map(RulesTest::orders).toList())
                .battle();
    }

    private static Battle battle(World world, String... places) {
        List<Tank> tanks = Stream.of(places)
                .map(place -> new Tank(place, square(place), 1, 0))
                .toList();
        return new Battle(world, 1, 1, 18, tanks, Field.CENTRE);
    }

    private static List<String> places(Battle battle) {
        return battle.tanks().stream().map(tank -> tank.at().toString()).toList();
    }

    private static Orders orders(String typed) {
        return Orders.parse(typed).orElseThrow();
    }

    private static Square square(String name) {
        return new Square(name.charAt(0) - 'a', name.charAt(1) - '1');
    }

    private static World uniform(int code) {
        byte[] tiles = new byte[World.BYTES];
        Arrays.fill(tiles, (byte) code);
        try {
            return World.read(new DataInputStream(new ByteArrayInputStream(tiles)));
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
