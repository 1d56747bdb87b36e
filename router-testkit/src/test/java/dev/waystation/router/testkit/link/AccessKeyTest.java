package dev.waystation.router.testkit.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.testkit.Machine;
import dev.waystation.router.testkit.TestNetwork;
import dev.waystation.router.testkit.TestRouter;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AccessKeyTest {
    private static final String KEY = "correct horse battery";

    private final TestNetwork net = TestNetwork.seeded(2);
    private final TestRouter router =
            net.machine("server").startRouter(Limits.defaults().with(Limit.WRONG_GUESSES, 3));
    private final Machine ada = net.machine("Ada").splits(true);

    @BeforeEach
    void makePrivate() {
        router.requireAccessKey(KEY);
    }

    @Test
    void theKeyLetsAPlayerInAndBackIn() throws Exception {
        Guest host = new Guest(withKey(ada, KEY).host(router.address(), Table.DEN));
        assertThat(withKey(ada, KEY).connect(router.address()).sessions().await())
                .hasSize(1);

        ada.cut();
        net.settle();

        assertThat(host.heard()).containsExactly("interrupted", "resumed");
        assertThat(router.log()).isNotEmpty().noneMatch(line -> line.contains("horse"));
    }

    @Test
    void withoutTheKeyNothingIsListed() throws Exception {
        var sessions = Guest.on(ada).build().connect(router.address()).sessions();
        net.settle();

        assertThat(sessions.failure().map(Reason::kind)).contains(Reason.Kind.ACCESS_DENIED);
    }

    @Test
    void guessingIsThrottledForItsAddressAlone() throws Exception {
        for (int i = 0; i < 3; i++) {
            assertThat(outcomeOfHosting(withKey(ada, "guess " + i))).isEqualTo(Reason.Kind.ACCESS_DENIED);
        }

        assertThat(outcomeOfHosting(withKey(ada, KEY))).isEqualTo(Reason.Kind.TOO_MANY_GUESSES);
        assertThat(outcomeOfHosting(withKey(net.machine("Ben"), KEY))).isEqualTo(Reason.Kind.LEFT);
        net.run(Duration.ofSeconds(20));
        assertThat(outcomeOfHosting(withKey(ada, KEY))).isEqualTo(Reason.Kind.LEFT);
    }

    @Test
    void aKeyDoesNoHarmAtARouterThatNeedsNone() throws Exception {
        var host = withKey(ada, KEY).host(ada.embeddedRouter(), Table.DEN);
        assertThat(host.joined().await().name()).isEqualTo("Den");
    }

    private Reason.Kind outcomeOfHosting(Multiplayer<String> game) throws Exception {
        var session = game.host(router.address(), Table.DEN);
        net.settle();
        session.leave();
        return session.closed().await().kind();
    }

    private static Multiplayer<String> withKey(Machine machine, String key) {
        return Guest.on(machine).accessKey(key).build();
    }
}
