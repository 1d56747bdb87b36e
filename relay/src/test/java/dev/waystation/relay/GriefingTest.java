package dev.waystation.relay;

import static dev.waystation.relay.Table.accepted;
import static dev.waystation.relay.Table.cause;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.relay.Refusal.Cause;
import dev.waystation.relay.Chip.Kind;
import dev.waystation.relay.Table.Seat;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a game and a hub can do about a player who means harm. */
class GriefingTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private final Table table = new Table();

    @ParameterizedTest
    @CsvSource({"1999,false,true", "2001,false,false", "600000,false,false", "1999,true,false"})
    void withADockingRangeOnlyACraftThatIsNearAndCoupledIsGivenUp(
            double range, boolean refusesCoupling, boolean docks) {
        table.settings = RelaySettings.DEFAULTS.withDockingRange(2000);
        Seat thief = table.seat("thief", 0);
        Seat bob = table.seat("bob", range);
        bob.world.refusesCoupling = refusesCoupling;
        table.run(3);

        accepted(thief.docks().claim(1, "bob", 1));
        table.run(3);

        assertThat(bob.parts().isEmpty()).isEqualTo(docks);
    }

    @Test
    void beingNearOneCraftGivesNoClaimOnAnother() {
        table.settings = RelaySettings.DEFAULTS.withDockingRange(2000);
        Seat thief = table.seat("thief", 0);
        Seat bob = table.seat("bob", 500);
        long far = bob.launch("station");
        bob.world.active = 1;
        table.run(3);

        accepted(thief.docks().claim(1, "bob", far));
        table.run(3);

        assertThat(bob.parts()).contains("station");
    }

    @Test
    void aPlayerWhoIsRefusedCouplingCannotSlowTheClock() {
        table.seat("pest", 0);
        Seat bob = table.seat("bob", 500);
        bob.world.selectedWarp = 100;
        table.run(3);
        assertThat(bob.frame.warp()).isEqualTo(1);

        bob.world.refusesCoupling = true;
        table.run(1);

        assertThat(bob.frame.warp()).isEqualTo(100);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aGuestWhoseUndockIsIgnoredOrRefusedCanReclaimOnceItIsOverdue(boolean refused) {
        Seat ada = table.seat("ada", 0);
        Seat bob = table.seat("bob", 1e6);
        table.dock(ada, bob);
        ada.world.refusesToSplit = refused;
        ada.online = refused;
        accepted(bob.docks().requestUndock(1));
        table.run(2);

        table.hub.expireUndocks(0, MINUTE);
        table.hub.expireUndocks(MINUTE.toNanos() - 1, MINUTE);
        assertThat(cause(bob.docks().reclaim(1))).isEqualTo(Cause.OWNER_PRESENT);
        table.hub.expireUndocks(MINUTE.toNanos(), MINUTE);
        table.run(2);
        assertThat(bob.chips).containsOnlyOnce(Kind.UNDOCK_OVERDUE);
        accepted(bob.docks().reclaim(1));

        ada.online = true;
        table.run(2);
        assertThat(cause(ada.docks().reclaim(1))).isIn(Cause.OWNER_PRESENT, Cause.NOT_RIDING);
        var unused = bob.docks().requestRelease(0);
        table.run(3);
        assertThat(List.of(ada.parts(), bob.parts())).containsExactly(List.of("ada"), List.of("bob"));
    }

    @Test
    void twoPlayersWithOneHandleAreToldApart() {
        table.settings = RelaySettings.DEFAULTS.withDistinctHandles();
        Seat ada = table.seat("ada", 0);
        table.seat("bob", 1e6);
        table.seat("cy", 2e6);
        Relay.join(new ToyWorld(Table.START), table.hub.connect("0123456789"), "Bob ")
                .tick(0);
        table.run(2);

        assertThat(ada.relay.roster())
                .extracting(RosterEntry::handle)
                .containsExactly("Bob  (01234567)", "bob (bob)", "cy");
        assertThat(ada.frame.ghosts()).extracting(Ghost::handle).containsExactly("bob (bob)", "cy");
    }
}
