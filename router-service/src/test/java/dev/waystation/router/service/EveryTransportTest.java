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
        Stream<Arguments> alone = Stream.of(SocketKind.values())
                .flatMap(sockets -> Stream.of(
                                Route.PLAIN_BESIDE_TLS, Route.PLAIN_BY_PROXY, Route.TLS, Route.TLS_ON_JDK, Route.WS)
                        .map(route -> Arguments.of(sockets, route)));
        return Stream.concat(alone, Stream.of(Arguments.of(SocketKind.PORTABLE, Route.WSS_BY_PROXY)));
    }
}
