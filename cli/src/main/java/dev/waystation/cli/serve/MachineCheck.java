package dev.waystation.cli.serve;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what would make a router on this machine smaller than its settings say. */
final class MachineCheck {
    /** For the JVM's own files, the listeners, the admin port's 32 connections and the database. */
    private static final int SPARE_DESCRIPTORS = 64;

    private MachineCheck() {}

    static Stream<String> warnings(long connections) {
        Optional<String> descriptors =
                ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                        ? onDescriptors(connections, unix.getMaxFileDescriptorCount())
                        : Optional.empty();
        return descriptors.stream();
    }

    private static Optional<String> onDescriptors(long connections, long limit) {
        long needed = connections + SPARE_DESCRIPTORS;
        return limit < 0 || needed <= limit
                ? Optional.empty()
                : Optional.of("--connections is " + connections + ", but this process may open only " + limit
                        + " files; raise the limit to " + needed
                        + " (ulimit -n, LimitNOFILE, or a container's nofile), or lower --connections");
    }
}
