package dev.waystation.relay.transport;

import dev.waystation.relay.LinkContract;
import dev.waystation.relay.Venue;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.service.Router;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;

@Tag("ci")
class WebSocketContractTest extends LinkContract {
    private static Router router;

    @BeforeAll
    static void startRouter() throws IOException {
        router = Router.onLoopback().webSocketPort(0).start();
    }

    @AfterAll
    static void stopRouter() {
        router.close();
    }

    @Override
    protected Venue newVenue() {
        return new NetworkVenue(
                RouterAddress.parse("ws://127.0.0.1:" + router.webSocketPort().orElseThrow()));
    }
}
