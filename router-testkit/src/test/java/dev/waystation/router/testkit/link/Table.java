package dev.waystation.router.testkit.link;

import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.core.Limits;
import dev.waystation.router.testkit.Machine;
import dev.waystation.router.testkit.TestNetwork;
import dev.waystation.router.testkit.TestRouter;
import java.time.Duration;
import java.util.function.UnaryOperator;

/** Ada's session with Ben in it, on a router of its own. */
final class Table {
    static final SessionOptions DEN = SessionOptions.named("Den");

    final TestNetwork net = TestNetwork.seeded(5);
    final Machine adasMachine = net.machine("Ada").lag(Duration.ofMillis(5));
    final Machine bensMachine = net.machine("Ben").lag(Duration.ofMillis(30));
    final TestRouter router;
    final SessionListing listing;
    final Guest ada;
    final Guest ben;

    Table() throws Exception {
        this(Limits.defaults(), DEN);
    }

    Table(Limits limits, SessionOptions options) throws Exception {
        this(limits, options, game -> game);
    }

    Table(Limits limits, SessionOptions options, UnaryOperator<Multiplayer.Builder<String>> settings) throws Exception {
        router = net.machine("server").startRouter(limits);
        ada = new Guest(settings.apply(Guest.on(adasMachine)).build().host(router.address(), options));
        listing = ada.session.joined().await();
        ben = new Guest(settings.apply(Guest.on(bensMachine)).build().join(listing));
        net.settle();
    }

    void runSeconds(double seconds) {
        net.run(Duration.ofMillis((long) (seconds * 1000)));
    }
}
