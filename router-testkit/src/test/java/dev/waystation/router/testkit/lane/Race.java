package dev.waystation.router.testkit.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.core.Limits;
import dev.waystation.router.testkit.Machine;
import dev.waystation.router.testkit.TestNetwork;
import dev.waystation.router.testkit.TestRouter;
import java.time.Duration;
import java.util.Map;

/** Ada and Ben in a session, each 30 ms from the router. Once it has started, Ada sends three keys in each frame. */
final class Race {
    static final SessionOptions TRACK = SessionOptions.named("Track");
    static final Duration FRAME = Duration.ofMillis(20);

    final TestNetwork net;
    final Machine adasMachine;
    final Machine bensMachine;
    final TestRouter router;
    final SessionListing listing;
    final Racer ada;
    final Racer ben;
    int frames;
    boolean sending = true;
    boolean polling = true;

    Race() throws Exception {
        this(1, Limits.defaults(), TRACK);
    }

    Race(long seed, Limits limits, SessionOptions options) throws Exception {
        net = TestNetwork.seeded(seed);
        adasMachine = net.machine("Ada").lag(Duration.ofMillis(30));
        bensMachine = net.machine("Ben").lag(Duration.ofMillis(30));
        router = net.machine("server").startRouter(limits);
        ada = new Racer(net, Racer.on(adasMachine).host(router.address(), options));
        listing = ada.session.joined().await();
        ben = join("Ben");
        net.settle();
        ada.poll();
    }

    /** Ada polls meanwhile, since with authority it is she who admits. */
    Racer join(String name) throws Exception {
        TestNetwork.Task host = net.every(FRAME, ada::poll);
        Racer racer = new Racer(net, Racer.on(net.machine(name)).join(listing));
        host.cancel();
        return racer;
    }

    Race start() {
        net.every(FRAME, () -> {
            frames += sending ? 1 : 0;
            for (int key = 0; sending && key < 3; key++) {
                assertThat(ada.session.broadcastLatest(key, key + ":" + frames)).isEqualTo(SendResult.ACCEPTED);
            }
            if (polling) {
                ben.poll();
            }
        });
        run(2);
        return this;
    }

    void run(double seconds) {
        net.run(Duration.ofMillis((long) (seconds * 1000)));
    }

    void assertLastValuesArrive() {
        sending = false;
        run(1);
        net.settle();
        ben.poll();
        assertThat(ben.latest).as("%s", net).isEqualTo(Map.of("Ada0", frames, "Ada1", frames, "Ada2", frames));
    }
}
