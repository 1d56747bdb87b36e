package dev.waystation.cli.serve;

import com.sun.management.UnixOperatingSystemMXBean;
import io.netty.channel.epoll.Epoll;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what would make a router on this machine slower or smaller than its settings say. */
final class MachineCheck {
    /** For the JVM's own files, the listeners, the admin port's 32 connections and the database. */
    private static final int SPARE_DESCRIPTORS = 64;

    private MachineCheck() {}

    static Stream<String> warnings(long connections) {
        Optional<String> descriptors =
                ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                        ? onDescriptors(connections, unix.getMaxFileDescriptorCount())
                        : Optional.empty();
        return Stream.concat(descriptors.stream(), onEpoll().stream());
    }

    private static Optional<String> onDescriptors(long connections, long limit) {
        long needed = connections + SPARE_DESCRIPTORS;
        return limit < 0 || needed <= limit
                ? Optional.empty()
                : Optional.of("--connections is " + connections + ", but this process may open only " + limit
                        + " files; raise the limit to " + needed
                        + " (ulimit -n, LimitNOFILE, or a container's nofile), or lower --connections");
    }

    /** Netty gives another kind of cause when it has been told to load nothing. */
    private static Optional<String> onEpoll() {
        return System.getProperty("os.name").equals("Linux") && Epoll.unavailabilityCause() instanceof LinkageError
                ? Optional.of(
                        "epoll's native code did not load, so the router uses NIO, which is slower; it is unpacked into "
                                + System.getProperty("io.netty.native.workdir", System.getProperty("java.io.tmpdir"))
                                + ", so if that is read-only or noexec, name another with JAVA_OPTS=-Djava.io.tmpdir=FOLDER")
                : Optional.empty();
    }
}
