package dev.waystation.it.resume;

import static dev.waystation.it.resume.Counting.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.resume.CuttingProxy.Manner;
import dev.waystation.it.support.Transports;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.Transport;
import dev.waystation.router.core.AddressRange;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** PROXY headers give the players their addresses, and a quota of one shows where the router counts each. */
@Timeout(120)
class NewAddressTest {
    private static final String HOME = "192.0.2.1";
    private static final String MOBILE = "198.51.100.1";

    @ParameterizedTest
    @EnumSource(names = {"TCP", "WSS"})
    void aPlayerWhoChangesNetworksKeepsTheSeatWhileTheOldSocketIsStillOpen(Transport transport) throws Exception {
        RouterConfig config = Router.onLoopback()
                .trustedProxies(List.of(AddressRange.parse("127.0.0.1"), AddressRange.parse("::1")))
                .limits(Limits.defaults().with(Limit.CONNECTIONS_PER_ADDRESS, 1));
        try (Router router = Transports.offering(transport, config).start();
                CuttingProxy adas = proxy(router, HOME);
                CuttingProxy bens = proxy(router, "203.0.113.1");
                CuttingProxy atHome = proxy(router, HOME);
                CuttingProxy onMobile = proxy(router, MOBILE);
                Counting ben = Counting.host(named("Ben"), bens.address());
                Counting ada = Counting.join(named("Ada"), adas.address(), ben)) {
            int seat = ada.session.self().id();
            ada.send(100, 8);

            adas.appearFrom(MOBILE);
            adas.passage().cut(Manner.ABANDON);
            ada.send(100, 8);
            ben.send(100, 8);
            Counting.play(ada, ben, "all", () -> ada.resumes == 1 && ada.received == 100 && ben.received == 200);

            assertThat(ada.session.self().id()).isEqualTo(seat);
            Counting.host(named("Cy"), atHome.address()).close();
            Reason crowded = named("Di")
                    .build()
                    .host(onMobile.address(), SessionOptions.named("Two"))
                    .closed()
                    .await();
            assertThat(crowded.message()).contains("from one address");
        }
    }

    private static CuttingProxy proxy(Router router, String source) throws Exception {
        CuttingProxy proxy = new CuttingProxy(Transports.addressOf(router));
        proxy.appearFrom(source);
        return proxy;
    }
}
