package dev.waystation.router.testkit.lobby;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.RouterStarter;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Session;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OwnersTest {
    private final Town town = new Town();

    @Test
    void everyMemberSeesPropertiesChangeInOneOrderWithTheMessages() throws Exception {
        Session<String> ada = town.host("ada", Town.DEN.property("map", "ice").property("mode", "duel"));
        Session<String> ben = Town.seated(town.game("ben")
                .playerProperty("avatar", "fox")
                .build()
                .join(ada.invite().orElseThrow()));
        assertThat(town.heard(ada)).containsExactly("ben joined with {avatar=fox}");

        ben.setPlayerProperties(Map.of("ready", "yes")).await();
        ben.setPlayerProperties(Map.of("ready", "yes")).await();
        assertThat(ada.broadcastIncludingSelf("go").accepted()).isTrue();
        ada.setProperties(Map.of("map", "sand", "mode", "")).await();

        assertThat(ben.properties()).as("before polling").containsEntry("map", "ice");
        assertThat(town.heard(ben))
                .containsExactly("ben {avatar=fox, ready=yes}", "ada: go", "session {map=sand}")
                .isEqualTo(town.heard(ada));
        Session<String> cy = town.join("cy", ada);
        assertThat(cy.properties()).isEqualTo(ben.properties()).isEqualTo(Map.of("map", "sand"));
        assertThat(cy.members().get(1)).isEqualTo(ben.self());
        assertThat(cy.members().get(1).properties()).isEqualTo(Map.of("avatar", "fox", "ready", "yes"));
    }

    @Test
    void aChangeThatWouldNotFitChangesNothing() throws Exception {
        Session<String> ada = town.host("ada", Town.DEN.property("a", "x".repeat(1023)));
        assertThat(town.failure(ada.setProperties(Map.of("b", "y")))).isEqualTo(Reason.Kind.ROUTER_FULL);
        assertThat(town.list().get(0).properties()).containsOnlyKeys("a");
    }

    @Test
    void aBanShutsOutTheAddressUnderAnyNameButUnseatsOnlyItsTarget() throws Exception {
        Session<String> ada = town.host("ada", Town.DEN);
        Session<String> eve = town.join("eve", ada);
        Session<String> neighbour = town.join("eve", ada);
        town.heard(neighbour);

        ada.ban(eve.self().id(), "cheating").await();

        assertThat(Town.ending(eve)).isEqualTo(Reason.Kind.BANNED);
        assertThat(eve.closed().await().message()).isEqualTo("cheating");
        assertThat(town.heard(neighbour)).containsExactly("eve BANNED, ada owns");
        assertThat(Town.ending(town.game("eve")
                        .player("Mallory")
                        .build()
                        .join(town.list().get(0))))
                .isEqualTo(Reason.Kind.BANNED);
        assertThat(town.join("ben", ada).members()).hasSize(3);
        assertThat(town.join("eve", town.host("ada", Town.DEN)).members()).hasSize(2);
    }

    @Test
    void handingOverMovesEveryPowerOfTheOwner() throws Exception {
        Session<String> ada = town.host("ada", Town.DEN);
        Session<String> ben = town.join("ben", ada);
        int adaId = ada.self().id();
        assertThat(List.of(ben.handOver(adaId), ben.ban(adaId, ""), ben.setProperties(Map.of("a", "b"))))
                .extracting(town::failure)
                .containsOnly(Reason.Kind.NOT_ALLOWED);
        assertThat(town.failure(ada.handOver(999))).isEqualTo(Reason.Kind.NO_SUCH_MEMBER);

        ada.handOver(ben.self().id()).await();

        assertThat(town.heard(ben)).containsExactly("ben owns");
        assertThat(ben.members()).extracting(Member::isOwner).containsExactly(false, true);
        assertThat(town.failure(ada.lock())).isEqualTo(Reason.Kind.NOT_ALLOWED);
        ben.remove(adaId, "").await();
        assertThat(town.heard(ben)).containsExactly("ada REMOVED, ben owns");
        assertThat(town.list()).hasSize(1);
    }

    @Test
    void ownershipPassesToTheLongestStandingMemberIfTheSessionAsks() throws Exception {
        Session<String> ada = town.host("ada", Town.DEN.passesOwnership());
        Session<String> ben = town.join("ben", ada);
        Session<String> cy = town.join("cy", ada);
        Session<String> dee = town.join("dee", ada);
        ada.handOver(dee.self().id()).await();

        dee.close();
        ada.close();

        assertThat(town.heard(cy)).endsWith("dee LEFT, ada owns", "ada owns", "ada LEFT, ben owns", "ben owns");
        assertThat(town.join("eli", ben).owner()).contains(ben.self());
    }

    @Test
    void nobodyInheritsFromAHostWhoTakesTheRouterAlong() throws Exception {
        RouterStarter own = town.network.machine("ada").embeddedRouter();
        Session<String> ada = Town.seated(town.as("ada").host(own, Town.DEN.passesOwnership()));
        Session<String> ben = town.join("ben", ada);
        assertThat(ada.self().runsRouter()).isTrue();
        assertThat(ben.members()).extracting(Member::runsRouter).containsExactly(true, false);

        ada.close();

        assertThat(town.heard(ben)).containsExactly("ada LEFT, nobody owns");
        assertThat(Town.ending(ben)).isEqualTo(Reason.Kind.ROUTER_STOPPED);
        assertThat(town.host("cy", Town.DEN).self().runsRouter()).isFalse();
    }

    @Test
    void otherwiseTheSessionGoesOnLockedAndWithoutAnOwner() throws Exception {
        Session<String> ada = town.host("ada", Town.DEN);
        Session<String> ben = town.join("ben", ada);

        ada.close();

        assertThat(town.heard(ben)).containsExactly("ada LEFT, nobody owns");
        assertThat(Town.ending(town.as("cy").join(ben.invite().orElseThrow()))).isEqualTo(Reason.Kind.SESSION_LOCKED);
    }

    @Test
    void membersLearnThatOneWasLostAndAnotherTimedOut() throws Exception {
        Session<String> ada = town.host("ada", Town.DEN.grace(Duration.ZERO));
        town.join("ben", ada);
        town.join("cy", ada);

        town.network.machine("ben").cut();
        town.network.machine("cy").unplug();
        town.network.run(Duration.ofSeconds(90));

        assertThat(town.heard(ada)).endsWith("ben LOST, ada owns", "cy TIMED_OUT, ada owns");
    }

    @Test
    void membersLearnThatOneWasTooSlow() throws Exception {
        Town small = new Town(Limits.defaults().with(Limit.MEMORY, 1 << 20));
        Session<String> ada = small.host("ada", Town.DEN);
        Town.seated(
                small.game("ben").receiveQueueBytes(1).build().join(ada.invite().orElseThrow()));

        for (int i = 0; i < 3000; i++) {
            assertThat(ada.broadcast("x".repeat(3000)).accepted()).isTrue();
        }
        small.network.run(Duration.ofSeconds(30));

        assertThat(small.heard(ada)).endsWith("ben TOO_SLOW, ada owns");
    }
}
