package dev.waystation.router.portmap;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.portmap.MappingStatus.Kind;
import dev.waystation.router.portmap.internal.Gateway;
import dev.waystation.router.portmap.internal.Port;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MapperTest {
    private static final InetAddress LOCAL = ip("192.168.1.20");
    private static final Port TCP = new Port(Port.Protocol.TCP, 47800);
    private static final Port UDP = new Port(Port.Protocol.UDP, 47801);

    private final FakeGateway gateway = new FakeGateway();
    private final List<Gateway> answering = new ArrayList<>(List.of(gateway));
    private final Mapper mapper = new Mapper(List.of(local -> answering), List.of(TCP, UDP));

    @Test
    void everyPortIsMappedAndThenRemoved() {
        assertThat(mapper.refresh(LOCAL).publicAddress()).contains(new InetSocketAddress("203.0.113.7", 47800));
        assertThat(gateway.mapped).isEqualTo(Map.of(TCP, 47800, UDP, 47801));

        mapper.release();
        assertThat(gateway.mapped).isEmpty();
    }

    @Test
    void aGatewayThatRefusesOnlyUdpStillLetsFriendsIn() {
        gateway.refusesUdp = true;

        assertThat(mapper.refresh(LOCAL).publicAddress()).contains(new InetSocketAddress("203.0.113.7", 47800));
        assertThat(gateway.mapped).containsOnlyKeys(TCP);
    }

    @Test
    void aRenewalKeepsTheExternalPortThatWasGrantedAndFollowsTheAddress() {
        gateway.shift = 10;
        mapper.refresh(LOCAL);
        gateway.shift = 0;
        gateway.mapped.clear();
        gateway.external = "203.0.113.8";
        answering.clear();

        assertThat(mapper.refresh(LOCAL).publicAddress()).contains(new InetSocketAddress("203.0.113.8", 47810));
        assertThat(gateway.mapped).containsEntry(TCP, 47810);
    }

    @ParameterizedTest
    @CsvSource({
        "100.64.0.1, NO_PUBLIC_ADDRESS",
        "100.127.255.254, NO_PUBLIC_ADDRESS",
        "192.168.0.2, NO_PUBLIC_ADDRESS",
        "10.1.2.3, NO_PUBLIC_ADDRESS",
        "192.0.0.2, NO_PUBLIC_ADDRESS",
        "0.0.0.0, NO_PUBLIC_ADDRESS",
        ", NO_PUBLIC_ADDRESS",
        "100.63.255.254, MAPPED",
        "100.128.0.1, MAPPED"
    })
    void nothingIsOpenedBehindAnotherNat(String external, Kind kind) {
        gateway.external = external;

        assertThat(mapper.refresh(LOCAL).kind()).isEqualTo(kind);
        assertThat(gateway.mapped.isEmpty()).isEqualTo(kind != Kind.MAPPED);
    }

    @Test
    void aRefusalIsExplainedUnlessAnotherGatewayGrantsThePort() {
        gateway.refuses = true;
        MappingStatus refused = mapper.refresh(LOCAL);
        assertThat(refused.kind()).isEqualTo(Kind.REFUSED);
        assertThat(refused.message()).contains("TCP port 47800: it is not in the mood", "by hand");

        answering.add(new FakeGateway());
        assertThat(mapper.refresh(LOCAL).kind()).isEqualTo(Kind.MAPPED);
    }

    @Test
    void aMappingIsStillRemovedAfterARenewalHasFailed() {
        mapper.refresh(LOCAL);
        gateway.refuses = true;
        assertThat(mapper.refresh(LOCAL).publicAddress()).isEmpty();

        mapper.release();
        assertThat(gateway.mapped).isEmpty();
    }

    @Test
    void aMachineThatChangesItsAddressGivesUpTheOldMapping() {
        mapper.refresh(LOCAL);
        answering.clear();

        assertThat(mapper.refresh(ip("192.168.2.20")).kind()).isEqualTo(Kind.NO_GATEWAY);
        assertThat(gateway.mapped).isEmpty();
    }

    @Test
    void aRouterOnLoopbackAsksNobody() {
        assertThat(mapper.refresh(InetAddress.getLoopbackAddress()).kind()).isEqualTo(Kind.NO_GATEWAY);
        assertThat(gateway.mapped).isEmpty();
    }

    @Test
    void aLeaseIsRenewedAtHalfItsLifetimeAndAtLeastEveryMinute() {
        mapper.refresh(LOCAL);
        assertThat(mapper.pause()).hasMinutes(1);

        gateway.lifetime = Duration.ofSeconds(30);
        mapper.refresh(LOCAL);
        assertThat(mapper.pause()).hasSeconds(15);
    }

    @Test
    void anOpenMappingRenewsItselfUntilItIsClosed() throws InterruptedException {
        gateway.lifetime = Duration.ofMillis(10);
        PortMapping mapping = PortMapping.open(mapper, () -> LOCAL);
        try (mapping) {
            assertThat(gateway.requests.tryAcquire(6, 60, SECONDS)).isTrue();
            assertThat(mapping.status().kind()).isEqualTo(Kind.MAPPED);
        }
        assertThat(gateway.mapped).isEmpty();
        assertThat(mapping.status().kind()).isEqualTo(Kind.CLOSED);
    }

    private static InetAddress ip(String literal) {
        return new InetSocketAddress(literal, 0).getAddress();
    }

    private static final class FakeGateway implements Gateway {
        final Map<Port, Integer> mapped = new ConcurrentHashMap<>();
        final Semaphore requests = new Semaphore(0);
        String external = "203.0.113.7";
        Duration lifetime = LIFETIME;
        int shift;
        boolean refuses;
        boolean refusesUdp;

        @Override
        public Optional<InetAddress> externalAddress() {
            return Optional.ofNullable(external).map(MapperTest::ip);
        }

        @Override
        public Lease map(Port port, int externalPort) throws IOException {
            if (refuses || (refusesUdp && port.equals(UDP))) {
                throw new IOException("it is not in the mood");
            }
            mapped.put(port, externalPort + shift);
            requests.release();
            return new Lease(externalPort + shift, lifetime);
        }

        @Override
        public void unmap(Port port, int externalPort) {
            mapped.remove(port, externalPort);
        }
    }
}
