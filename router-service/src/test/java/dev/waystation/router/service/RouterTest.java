package dev.waystation.router.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.waystation.protocol.internal.message.Discovery;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.service.internal.loop.NativeMemory;
import dev.waystation.router.service.testing.RawClient;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RouterTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final long MIB = 1 << 20;

    private static List<String> routerThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .map(Thread::getName)
                .filter(name -> name.startsWith("waystation") || name.startsWith("globalEventExecutor"))
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void closingTellsTheClientsEndsTheWaitAndFreesThePortAtOnce(SocketKind sockets) throws Exception {
        Router router = sockets.router().start();
        FutureTask<Boolean> stopped = new FutureTask<>(() -> {
            router.awaitStop();
            return true;
        });
        new Thread(stopped).start();
        try (RawClient client = new RawClient(router.localAddress())) {
            assertThat(stopped).isNotDone();
            router.close();
            router.close();

            assertThat(client.readError()).startsWith("router stopping: ");
            assertThat(client.isAtEnd()).isTrue();
            assertThat(stopped.get(60, TimeUnit.SECONDS)).isTrue();
            assertThat(routerThreads()).isEmpty();
            assertThat(router.counters()).containsEntry(Counter.CLOSED_ROUTER_STOPPING, 1L);
        }

        try (Router again = sockets.router().port(router.port()).start();
                RawClient client = new RawClient(again.localAddress())) {
            assertThat(client.socket.getPort()).isEqualTo(router.port());
            assertThat(again.id()).startsWith("waystation-").isNotEqualTo(router.id());
        }
    }

    @ParameterizedTest
    @EnumSource
    void aTcpPortInUseIsATypedErrorThatLeavesNothingRunning(SocketKind sockets) throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, LOOPBACK)) {
            PortInUseException error = catchThrowableOfType(
                    PortInUseException.class, sockets.router().port(taken.getLocalPort())::start);

            assertThat(error).hasMessageStartingWith("TCP port " + taken.getLocalPort() + " is in use");
            assertThat(error.port()).isEqualTo(taken.getLocalPort());
            assertThat(routerThreads()).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aDiscoveryPortInUseGivesUpTheTcpPortToo(SocketKind sockets) throws Exception {
        int port;
        try (Router first = sockets.router().start()) {
            port = first.port();
        }
        try (DatagramSocket taken = new DatagramSocket(0, LOOPBACK)) {
            RouterConfig config = sockets.router().port(port).discoveryPort(taken.getLocalPort());

            assertThat(catchThrowableOfType(PortInUseException.class, config.discovery(true)::start))
                    .hasMessageStartingWith("UDP port " + taken.getLocalPort() + " is in use");
            config.start().close();
        }
    }

    @Test
    void aRouterOnStandbyServesAtOnceButAnswersProbesOnlyOnceItHasTakenOver() throws Exception {
        try (Router router =
                        Router.onLoopback().discovery(true).discoveryPort(0).standBy();
                RawClient client = new RawClient(router.localAddress());
                DatagramSocket prober = new DatagramSocket(0, LOOPBACK)) {
            assertThat(client.socket.getPort()).isEqualTo(router.port());
            assertThat(router.discoveryPort()).isEmpty();

            router.takeOver();
            int port = router.discoveryPort().orElseThrow();
            router.takeOver();

            assertThat(router.discoveryPort()).hasValue(port);
            byte[] probe = Discovery.probe();
            prober.send(new DatagramPacket(probe, probe.length, LOOPBACK, port));
            prober.setSoTimeout(60_000);
            prober.receive(new DatagramPacket(new byte[Discovery.BUFFER_BYTES], Discovery.BUFFER_BYTES));
            assertThat(router.counters()).containsEntry(Counter.DISCOVERY_ANSWERED, 1L);
        }
    }

    @Test
    void aRouterOnStandbyMakesDoWithThePortsThatAreFree() throws Exception {
        try (Router host = Router.onLoopback().webSocketPort(0).start();
                DatagramSocket taken = new DatagramSocket(0, LOOPBACK);
                Router standby = Router.onLoopback()
                        .port(host.port())
                        .webSocketPort(host.webSocketPort().orElseThrow())
                        .udpPort(host.udpPort().orElseThrow())
                        .discovery(true)
                        .discoveryPort(taken.getLocalPort())
                        .standBy()) {
            standby.takeOver();

            assertThat(standby.port()).isNotEqualTo(host.port());
            assertThat(standby.webSocketPort()).isPresent();
            assertThat(standby.discoveryPort()).isEmpty();
            new RawClient(standby.localAddress()).close();
        }
    }

    @Test
    void aRouterThatHasStoppedTakesNothingOver() throws Exception {
        Router router = Router.onLoopback().discovery(true).discoveryPort(0).standBy();
        router.close();

        router.takeOver();

        assertThat(router.discoveryPort()).isEmpty();
        assertThat(routerThreads()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void anAddressOfAnotherMachineIsNamedInTheError(SocketKind sockets) throws Exception {
        InetAddress elsewhere = InetAddress.getByAddress(new byte[] {(byte) 203, 0, 113, 9});

        assertThatIOException()
                .isThrownBy(sockets.router().host(elsewhere).port(4000)::start)
                .isNotInstanceOf(PortInUseException.class)
                .withMessageStartingWith("cannot listen on TCP port 4000 of 203.0.113.9: ");
    }

    @ParameterizedTest
    @EnumSource
    void withNoHostItServesIpv4AndIpv6Together(SocketKind sockets) throws Exception {
        byte[] one = new byte[16];
        one[15] = 1;
        InetAddress ipv6 = InetAddress.getByAddress(one);
        assumeTrue(NetworkInterface.getByInetAddress(ipv6) != null, "this machine has no IPv6 loopback");

        try (Router router =
                        sockets.apply(Router.onLan().discovery(false).port(0)).start();
                RawClient four = new RawClient(router.localAddress());
                RawClient six = new RawClient(new InetSocketAddress(ipv6, router.port()))) {
            four.hostFor(six);

            assertThat(router.counters()).containsEntry(Counter.CONNECTIONS, 2L).containsEntry(Counter.SESSIONS, 1L);
        }
        assertThatIllegalArgumentException()
                .isThrownBy(sockets.router().host(ipv6).discovery(true)::start)
                .withMessageStartingWith("discovery is IPv4 only");
    }

    @Test
    void theDefaultMemoryShrinksToFitTheJvmButAChosenOneDoesNot() {
        assertThat(NativeMemory.fit(Limits.defaults(), 128 * MIB).check().get(Limit.MEMORY))
                .isEqualTo(96 * MIB);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> NativeMemory.fit(Limits.defaults().with(Limit.MEMORY, 100 * MIB), 128 * MIB))
                .withMessageContainingAll("lower it to 96 MiB", "-XX:MaxDirectMemorySize=133m");
    }
}
