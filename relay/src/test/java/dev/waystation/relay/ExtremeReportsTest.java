package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.protocol.relay.Vec3;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Over a network, a report is whatever a stranger likes within the bounds of its fields. */
class ExtremeReportsTest {
    private static final double[] NUMBERS = {
        0, 1, -1, 7e6, 1e-300, Double.MIN_VALUE, 1e154, 1e300, Double.MAX_VALUE, -Double.MAX_VALUE
    };
    private static final List<Instant> TIMES =
            List.of(Instant.parse("0000-01-01T00:00:00Z"), Instant.parse("9999-12-31T23:59:59Z"));

    private final Random random = new Random(1);

    @Test
    void noneMakesAnotherPlayersTickThrowOrItsWarpMeaningless() {
        for (int round = 0; round < 200; round++) {
            Table table = new Table();
            Table.Seat ada = table.seat("ada", 0);
            table.run(2);
            for (int login = 1; login <= 4; login++) {
                RelayLink stranger = table.hub.connect("stranger");
                stranger.send(new PlayerMessage.Call(1, new Command.Hello("stranger", 0, 0)));
                CraftReport report = extremeReport(ada);
                stranger.send(new PlayerMessage.Report(report));

                assertThatCode(() -> {
                            table.run(2);
                            ada.relay.roster();
                            var unused = random.nextBoolean()
                                    ? ada.time().accept()
                                    : ada.time().syncTo("stranger");
                            table.run(2);
                        })
                        .as("%s", report)
                        .doesNotThrowAnyException();
                assertThat(ada.frame.warp()).as("%s", report).isBetween(0.0, 100_000.0);
            }
        }
    }

    @Test
    void aNeighbourCannotSlowAPlayerBelowTheLowestWarp() {
        Table table = new Table();
        Table.Seat ada = table.seat("ada", 0);
        table.seat("stranger", 4000).world.selectedWarp = 1e-9;
        ada.world.selectedWarp = 10;

        table.run(5);

        assertThat(ada.frame.partners()).containsExactly("stranger");
        assertThat(ada.frame.warp()).isEqualTo(1);
    }

    private CraftReport extremeReport(Table.Seat near) {
        Motion beside = near.motionAt(near.world.time);
        CraftState craft = CraftState.flying(
                1,
                "",
                "Sol",
                "earth",
                random.nextBoolean() ? beside.r() : vector(),
                random.nextBoolean() ? beside.v() : vector());
        return new CraftReport(
                "stranger",
                time(near),
                List.of(craft),
                1,
                number(),
                random.nextInt(4) == 0,
                new CraftReport.Rendezvous(
                        random.nextBoolean() ? near.name : "",
                        time(near),
                        number(),
                        random.nextBoolean(),
                        number(),
                        false),
                new CraftReport.WarpWish(number(), List.of(near.name), near.name));
    }

    private Instant time(Table.Seat near) {
        return random.nextBoolean() ? near.world.time : TIMES.get(random.nextInt(TIMES.size()));
    }

    private Vec3 vector() {
        return new Vec3(number(), number(), number());
    }

    private double number() {
        return NUMBERS[random.nextInt(NUMBERS.length)];
    }
}
