package dev.waystation.cli.serve;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;

/** The system's limit on open files, which a router would otherwise meet only when it is busy. */
final class DescriptorLimit {
    /** For the JVM's own files, the listeners, the admin port's 32 connections and the database. */
    private static final int SPARE = 64;

    private DescriptorLimit() {}

    /** Empty if the limit leaves room for so many connections, or there is none. */
    static Optional<String> warning(long connections) {
        long limit = ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getMaxFileDescriptorCount()
                : -1;
        long needed = connections + SPARE;
        return limit < 0 || needed <= limit
                ? Optional.empty()
                : Optional.of("--connections is " + connections + ", but this process may open only " + limit
                        + " files; raise the limit to " + needed
                        + " (ulimit -n, LimitNOFILE, or a container's nofile), or lower --connections");
    }
}
