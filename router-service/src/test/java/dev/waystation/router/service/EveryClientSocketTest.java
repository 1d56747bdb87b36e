package dev.waystation.router.service;

import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.provider.Arguments;

/** The same tests, on each layer alone and on each kind of socket. */
@Tag("ci")
class EveryClientSocketTest extends ClientSocketsTest {
    @Override
    Stream<Arguments> ways() {
        return Stream.of(SocketKind.values())
                .flatMap(sockets -> Stream.of(Way.PLAIN_BESIDE_TLS, Way.PLAIN_BY_PROXY, Way.TLS, Way.WS)
                        .map(way -> Arguments.of(sockets, way)));
    }
}
