package dev.waystation.it.containers;

import com.github.dockerjava.api.model.Capability;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.Network.Ipam;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.utility.DockerImageName;

/**
 * The networks and machines of one test, removed when it ends. The networks are internal and no port is published: the test
 * reaches a machine only through the engine.
 */
final class Lab implements AfterEachCallback {
    /** A machine ends by itself after this long, even if the test that made it was killed. */
    private static final String LIFETIME_SECONDS = "1800";

    /** A machine's place on a network. */
    record Port(Network network, String address) {}

    private final Deque<Runnable> removals = new ArrayDeque<>();

    Network network(String subnet) {
        Network network = Network.builder()
                .createNetworkCmdModifier(create ->
                        create.withInternal(true).withIpam(new Ipam().withConfig(new Ipam.Config().withSubnet(subnet))))
                .build();
        removals.push(network::close);
        return network;
    }

    /** A machine with an interface for each port, in that order, and no default route. */
    Machine machine(Port first, Port... others) throws IOException {
        Machine machine = start(
                container -> container
                        .withNetwork(first.network())
                        .withCreateContainerCmdModifier(create -> create.withIpv4Address(first.address())),
                host -> host.withCapAdd(Capability.NET_ADMIN));
        for (Port port : others) {
            machine.plugInto(port);
        }
        machine.run("/bin/ip", "route", "flush", "exact", "0.0.0.0/0");
        return machine;
    }

    /** A machine with loopback alone, this much memory and no swap. */
    Machine machineWithMemory(long bytes) throws IOException {
        return start(
                container -> container.withNetworkMode("none"),
                host -> host.withMemory(bytes).withMemorySwap(bytes));
    }

    /** A machine that shares the other's loopback, but not its memory. */
    Machine machineBeside(Machine other) throws IOException {
        return start(container -> container.withNetworkMode("container:" + other.id()), host -> {});
    }

    @Override
    public void afterEach(ExtensionContext context) {
        while (!removals.isEmpty()) {
            removals.pop().run();
        }
    }

    private Machine start(Consumer<GenericContainer<?>> wiring, Consumer<HostConfig> resources) throws IOException {
        GenericContainer<?> container = new GenericContainer<>(DockerImageName.parse(Image.name()));
        container
                .withCommand("/bin/sleep", LIFETIME_SECONDS)
                .withCreateContainerCmdModifier(create -> resources.accept(create.getHostConfig()));
        wiring.accept(container);
        removals.push(container::stop);
        container.start();
        return new Machine(container);
    }
}
