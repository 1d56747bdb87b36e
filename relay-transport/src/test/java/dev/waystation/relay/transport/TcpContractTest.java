package dev.waystation.relay.transport;

import dev.waystation.relay.LinkContract;
import dev.waystation.relay.Venue;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.service.Router;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

class TcpContractTest extends LinkContract {
    private static Router router;

    @BeforeAll
    static void startRouter() throws IOException {
        router = Router.onLoopback().start();
    }

    @AfterAll
    static void stopRouter() {
        router.close();
    }

    @Override
    @TestFactory
    @Tag("ci")
    protected Stream<DynamicTest> theRecordedDockScenariosHold() throws IOException {
        return super.theRecordedDockScenariosHold();
    }

    @Override
    protected Venue newVenue() {
        return new NetworkVenue(RouterAddress.of("127.0.0.1", router.port()));
    }
}
