package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.relay.Table.Seat;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RosterTest {
    private final Table table = new Table();
    private final Seat ada = table.seat("ada", 0);
    private final Seat bob = table.seat("bob", 1e6);

    @Test
    void listsTheOthersUntilTheyAreForgotten() {
        table.run(2);
        assertThat(other().handle()).isEqualTo("bob");
        assertThat(other().status()).isEqualTo(Status.LIVE);

        table.hub.setAway("bob", true);
        table.run(1);
        assertThat(other().status()).isEqualTo(Status.AWAY);

        bob.leave();
        table.run(1);
        assertThat(other().status()).isEqualTo(Status.OFFLINE);

        table.hub.forget("bob");
        table.run(1);
        assertThat(ada.relay.roster()).isEmpty();
    }

    @Test
    void theClockGapFollowsAWarpingPlayerBetweenReports() {
        bob.world.selectedWarp = 10_000;
        table.run(60);

        assertThat(bob.report().subspaceTime()).isBefore(bob.world.time.minusSeconds(20_000));
        assertThat(other().clockGap().orElseThrow()).isCloseTo(trueGap(), Duration.ofSeconds(501));
    }

    @Test
    void anOfflinePlayersClockStandsStill() {
        table.run(2);
        bob.leave();
        table.run(200);

        assertThat(other().clockGap().orElseThrow()).isNegative().isCloseTo(trueGap(), Duration.ofMillis(100));
    }

    private Duration trueGap() {
        return Duration.between(ada.world.time, bob.world.time);
    }

    private RosterEntry other() {
        assertThat(ada.relay.roster()).hasSize(1);
        return ada.relay.roster().get(0);
    }
}
