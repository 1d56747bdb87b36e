package dev.waystation.router.service;

import dev.waystation.router.service.testing.Route;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.provider.Arguments;

/** The same tests, on each layer alone and on each kind of socket. */
@Tag("ci")
class EveryTransportTest extends TransportsTest {
    @Override
    Stream<Arguments> routes() {
        return Stream.of(SocketKind.values())
                .flatMap(sockets -> Stream.of(Route.PLAIN_BESIDE_TLS, Route.PLAIN_BY_PROXY, Route.TLS, Route.WS)
                        .map(route -> Arguments.of(sockets, route)));
    }
}
