package dev.waystation.router.testkit.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Session;
import dev.waystation.router.core.Counter;
import dev.waystation.router.testkit.Machine;
import java.net.InetAddress;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Crashes, new addresses, and joins that are called off. */
class MishapsTest {
    private final Table table = new Table();

    MishapsTest() throws Exception {}

    @Test
    void aJoinThatIsCancelledOnItsWayHoldsNoSeat() {
        Machine far = table.net.machine("Cy").lag(Duration.ofMillis(100));
        Session<String> joining = Guest.on(far).build().join(table.listing);
        table.net.runUntil(() -> table.router.count(Counter.MEMBERS) == 3);

        joining.leave();
        table.runSeconds(1);

        assertThat(table.ada.heard()).containsExactly("Cy LEFT");
    }

    @Test
    void aPlayerResumesFromANewAddressBeforeAnyoneHasMissedIt() {
        InetAddress before = table.bensMachine.address();
        table.bensMachine.changeAddress();
        table.ada.session.broadcast("to the old address");
        table.runSeconds(1);

        assertThat(table.bensMachine.address()).isNotEqualTo(before);
        assertThat(table.ben.heard()).containsExactly("interrupted", "resumed", "to the old address");
        assertThat(table.ada.heard()).isEmpty();
    }

    @Test
    void aGameThatCrashesDuringAnOutageNeverResumes() {
        table.bensMachine.cut();
        table.runSeconds(0.001);
        table.bensMachine.crash();
        table.net.settle();

        assertThat(table.ada.heard()).containsExactly("Ben away", "Ben TIMED_OUT");
        assertThat(table.ben.heard()).containsExactly("interrupted");
    }

    @Test
    void aHostThatCrashesTakesItsEmbeddedRouterAlong() throws Exception {
        Machine home = table.net.machine("home");
        Session<String> host = Guest.on(home).build().host(home.embeddedRouter(), Table.DEN);
        Guest guest =
                new Guest(Guest.on(table.bensMachine).build().join(host.joined().await()));

        home.crash();

        assertThat(guest.session.closed().await().kind()).isEqualTo(Reason.Kind.ROUTER_LOST);
        assertThat(home.router().isRunning()).isFalse();
    }
}
