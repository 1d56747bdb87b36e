package dev.waystation.it.containers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.model.ContainerNetwork;
import dev.waystation.it.containers.Lab.Port;
import dev.waystation.it.support.ProcessStatus;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.testcontainers.containers.GenericContainer;

/** A container that does nothing until programs are started on it. */
final class Machine {
    /** For programs that live a few seconds. */
    private static final List<String> QUICK_START =
            List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData");

    private final GenericContainer<?> container;
    private final DockerClient engine;

    Machine(GenericContainer<?> container) {
        this.container = container;
        this.engine = container.getDockerClient();
    }

    String id() {
        return container.getContainerId();
    }

    /** Returns when the router is listening. */
    Program serve(String... options) {
        return serve(QUICK_START, options);
    }

    Program serve(List<String> jvmFlags, String... options) {
        Program router = start(java(jvmFlags, List.of("-jar", Image.JAR, "serve"), options));
        router.awaitLine(".*listening on TCP port.*");
        return router;
    }

    /** The answer of {@code waystation browse --json}, which searches every network of this machine. */
    JsonNode browse(String... options) throws IOException {
        String json =
                run(java(QUICK_START, List.of("-jar", Image.JAR, "browse", "--json", "--timeout", "30s"), options));
        return new ObjectMapper().readTree(json);
    }

    Program start(Class<?> main, String... arguments) {
        return start(java(QUICK_START, List.of("-cp", Image.CLASS_PATH, main.getName()), arguments));
    }

    /** Returns the standard output of a command, which must succeed. */
    String run(String... command) {
        Program program = start(command);
        assertThat(program.awaitExit())
                .as("the exit status of %s:%n%s", List.of(command), program)
                .isZero();
        return program.standardOutput();
    }

    void plugInto(Port port) {
        engine.connectToNetworkCmd()
                .withContainerId(id())
                .withNetworkId(port.network().getId())
                .withContainerNetwork(new ContainerNetwork()
                        .withIpamConfig(new ContainerNetwork.Ipam().withIpv4Address(port.address())))
                .exec();
    }

    /** Like pulling the cable: no packet tells anybody. */
    void unplug() {
        run("/bin/ip", "link", "set", "eth0", "down");
    }

    /** Sends SIGKILL to every program. The network stays up for as long as another machine shares it. */
    void kill() {
        engine.killContainerCmd(id()).withSignal("KILL").exec();
    }

    long memoryLimit() {
        return cgroupValue("memory.max", "memory/memory.limit_in_bytes");
    }

    /** The most that the container has used, with the kernel's memory and cached files. */
    long peakMemory() {
        return cgroupValue("memory.peak", "memory/memory.max_usage_in_bytes");
    }

    /** The status of the one Java process, which was among the first to start. */
    ProcessStatus statusOfJava() {
        for (int pid = 2; pid < 100; pid++) {
            String status = read("/proc/" + pid + "/status");
            if (status.startsWith("Name:\tjava\n")) {
                return new ProcessStatus(status);
            }
        }
        throw new AssertionError("no Java process is running");
    }

    private long cgroupValue(String inVersion2, String inVersion1) {
        return Long.parseLong(read("/sys/fs/cgroup/" + inVersion2, "/sys/fs/cgroup/" + inVersion1)
                .strip());
    }

    /** The contents of those of the files that exist. */
    private String read(String... files) {
        Program cat =
                start(Stream.concat(Stream.of("/bin/cat"), Stream.of(files)).toArray(String[]::new));
        cat.awaitExit();
        return cat.standardOutput();
    }

    private Program start(String... command) {
        return new Program(engine, id(), command);
    }

    private static String[] java(List<String> flags, List<String> program, String... arguments) {
        return Stream.of(List.of(Image.JAVA), flags, program, List.of(arguments))
                .flatMap(List::stream)
                .toArray(String[]::new);
    }
}
