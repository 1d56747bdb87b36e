package dev.waystation.relay.transport;

import static dev.waystation.relay.transport.VirtualWorld.START;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.relay.transport.WorldStorage.Sighting;
import dev.waystation.relay.transport.internal.hub.HubEngine;
import dev.waystation.router.client.Invite;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Players find their way back by the same invite. */
class RestartTest {
    private final VirtualWorld world = new VirtualWorld();
    private final VirtualPlayer ada = world.join("ada");
    private final VirtualPlayer bob = world.join("bob");

    @Test
    void afterTheRouterIsKilled() {
        world.server.router().kill();
        world.net.run(ofSeconds(30));
        assertThat(ada.link.isConnected()).isFalse();
        assertThat(ada.link.problem().orElseThrow()).startsWith("The hub cannot be reached: ");

        world.server.startRouter();
        world.net.run(ofSeconds(5));

        assertTheySeeEachOther();
        assertThat(ada.link.problem()).isEmpty();
        assertThat(world.log).containsOnlyOnce("the session is open again").hasSizeLessThan(12);
    }

    @Test
    void afterTheHubIsKilledAndStaysDownForLong() {
        Invite before = world.invite;
        world.hubMachine.cut();
        world.hubMachine.unplug();
        world.hub = null;
        world.net.run(ofMinutes(3));

        world.startHub();
        world.net.run(ofSeconds(3));

        assertThat(world.invite).isEqualTo(before);
        assertTheySeeEachOther();
    }

    @Test
    void afterTheHubIsReplacedBeforeTheRouterHasMissedIt() {
        HubEngine old = world.hub;

        world.startHub();
        world.settle();

        assertTheySeeEachOther();
        old.sessionHost.step();
        assertThat(old.failure()).hasMessage("Another hub with this world's key has taken over its invite.");
    }

    @Test
    void theRosterWithItsClocksAndTheFrontierOutliveACrash() throws IOException {
        bob.report(VirtualWorld.report(bob.owner(), START.plusSeconds(99), 1));
        world.net.run(ofSeconds(7));
        bob.suspend();

        world.startHub();
        assertThat(world.storage.sightings()).extracting(Sighting::status).containsOnly(Status.OFFLINE);
        VirtualPlayer cy = world.join("cy");
        world.settle();

        assertThat(cy.statuses).containsEntry(bob.owner(), Status.OFFLINE).containsEntry(ada.owner(), Status.LIVE);
        assertThat(world.hub.hub.frontier()).contains(START.plusSeconds(99));
        assertThat(world.hub.registry.roster())
                .filteredOn(player -> player.handle().equals("bob"))
                .extracting(player -> player.sighting().clock())
                .containsExactly(START.plusSeconds(99));
    }

    @Test
    void anOfflinePlayersReportOutlivesTheHub() {
        CraftReport last = VirtualWorld.report(bob.owner(), START, 2);
        bob.report(last);
        bob.link.close();
        world.net.run(ofSeconds(2));

        world.startHub();
        VirtualPlayer cy = world.join("cy");
        world.settle();

        assertThat(cy.reports).containsEntry(bob.owner(), last);
    }

    private void assertTheySeeEachOther() {
        ada.report(VirtualWorld.report(ada.owner(), START, 1));
        world.settle();
        assertThat(bob.reports).containsKey(ada.owner());
        assertThat(ada.statuses).containsEntry(bob.owner(), Status.LIVE);
    }
}
