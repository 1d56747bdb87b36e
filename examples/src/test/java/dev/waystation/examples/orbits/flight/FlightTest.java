package dev.waystation.examples.orbits.flight;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.examples.orbits.flight.Sky.Player;
import dev.waystation.examples.orbits.world.Orbit;
import dev.waystation.examples.orbits.world.Save;
import dev.waystation.protocol.relay.Refusal;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class FlightTest {
    private final Sky sky = new Sky();
    private final Player ada = sky.person("Ada");

    @Test
    void onePersonCanTryEveryMoveWithACompanion() {
        Player mira = sky.companion("Mira");
        String own = ada.flown();
        String hers = mira.flown();

        ada.order(Order.NEXT_TARGET);
        ada.order(Order.RENDEZVOUS);
        sky.runUntil("alongside", () -> ada.scene.autopilot() == Autopilot.Phase.OFF);
        assertThat(ada.scene.range().orElseThrow()).isBetween(100.0, 200.0);
        assertThat(ada.scene.secondsAhead("Mira")).isBetween(-10L, 10L);
        assertThat(ada.news).contains("You have reached Mira (bot).");

        dockAndTakeTheControls();
        ada.order(Order.TRANSFER);
        assertThat(mira.flown()).contains(own, hers);
        ada.order(Order.PART);
        assertThat(ada.flown()).isEqualTo(own);

        dockAndTakeTheControls();
        ada.order(Order.PART);
        assertThat(ada.flown()).isEqualTo(own);
        assertThat(mira.flown()).isEqualTo(hers);
    }

    @Test
    void aRiderReclaimsTheStackAndSendsTheAbsentPilotTheirShip() throws IOException {
        Player ben = sky.person("Ben");
        String his = ben.flown();
        dockWith(ben);
        ada.order(Order.TRANSFER);
        ada.order(Order.RECLAIM);
        assertThat(ada.news).contains("Ask Ben for control: they are still here.");

        ben.leave();
        ada.order(Order.RECLAIM);
        assertThat(ada.flown()).contains(his, " + ");
        ada.order(Order.PART);
        ben.join();

        assertThat(ben.save.fleet())
                .singleElement()
                .matches(craft -> craft.name().equals(his));
        assertThat(ben.news).containsOnlyOnce("Ada released your ship while you were away.");
    }

    @Test
    void aRidersClockKeepsUpWithTheStack() {
        Player ben = sky.person("Ben");
        dockWith(ben);

        ada.controls.selectWarp(10_000);
        sky.run(Duration.ofSeconds(3));
        ada.controls.selectWarp(1);
        sky.run(Duration.ofSeconds(1));

        assertThat(ada.scene.time()).isAfter(Save.DAWN.plusSeconds(3_000));
        assertThat(ada.scene.secondsAhead("Ben")).isBetween(-60L, 60L);
    }

    @Test
    void aSaveFromBeforeADockIsRefusedAndNotReplaced() throws IOException {
        Player ben = sky.person("Ben");
        Save early = ben.save;
        dockWith(ben);
        ben.leave();

        ben.save = early;
        ben.join().order(Order.SAVE);
        ben.leave();

        assertThat(ben.scene.frame().ended().map(Refusal::cause)).contains(Refusal.Cause.STALE_SAVE);
        assertThat(ben.save).isSameAs(early);
    }

    @Test
    void aCompanionCatchesUpWithAPlayerWhoHasWarpedAhead() {
        sky.companion("Mira");
        ada.controls.selectWarp(10_000);
        sky.run(Duration.ofMillis(900));
        assertThat(ada.scene.secondsAhead("Mira")).isLessThan(-5_000);

        ada.controls.selectWarp(1);
        sky.runUntil("she is level", () -> ada.scene.secondsAhead("Mira") > -60);
    }

    @Test
    void twoVisitorsFindEachOther() throws IOException {
        ada.leave();
        Player ben = sky.visitor("Ben");
        Player cy = sky.visitor("Cy");

        sky.runUntil("they dock", () -> ben.isDocked() && cy.isDocked());
    }

    @Test
    void aShipThatIsBurnedIntoTheGroundIsTowedBack() {
        ada.controls.hold(new Stick(-1, 0, false));
        sky.run(Duration.ofSeconds(20));
        ada.controls.hold(Stick.CENTRED);
        sky.run(Flight.TICK);
        assertThat(Orbit.of(ada.scene.position().orElseThrow()).isSafe()).isFalse();

        ada.controls.selectWarp(10_000);
        sky.runUntil("the tug comes", () -> ada.news.contains("A tug has towed you to a parking orbit."));

        assertThat(Orbit.of(ada.scene.position().orElseThrow()).isSafe()).isTrue();
        assertThat(ada.scene.selectedWarp()).isEqualTo(1);
    }

    @Test
    void everyOrderThatCannotBeMetIsAnswered() {
        for (Order order : new Order[] {
            Order.NEXT_TARGET, Order.SYNC, Order.RENDEZVOUS, Order.DOCK, Order.PART, Order.TRANSFER, Order.RECLAIM
        }) {
            ada.news.clear();
            ada.order(order);
            assertThat(ada.news).as(order.name()).hasSize(1);
        }
    }

    private void dockWith(Player other) {
        ada.order(Order.NEXT_TARGET);
        ada.order(Order.RENDEZVOUS);
        sky.runUntil("invited", () -> other.scene.frame().rendezvous().proposal() != null);
        other.order(Order.RENDEZVOUS);
        sky.runUntil("alongside", () -> ada.scene.autopilot() == Autopilot.Phase.OFF);
        ada.order(Order.DOCK);
        sky.runUntil("docked", () -> ada.isDocked() && other.isDocked());
        sky.run(Duration.ofMillis(100));
        if (other.scene.guest().isPresent()) {
            other.order(Order.TRANSFER);
        }
    }

    private void dockAndTakeTheControls() {
        ada.order(Order.DOCK);
        sky.runUntil("Ada flies the stack", () -> ada.scene.guest().isPresent());
    }
}
