package dev.waystation.relay.transport.internal.hub;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.relay.transport.internal.wire.Wire;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The line of JSON for each report in the hub's store, so that a report is encoded once however many read it. Its size
 * also stands for the store's, and is bounded. Guarded by the registry's lock.
 */
public final class ReportCache {
    static final int MAX_BYTES = 32 << 20;
    /** A report up to this size is taken even when the rest have used up the bound. */
    static final int SMALL_REPORT_BYTES = 16 << 10;

    private static final byte[] NOTHING = {};

    private final Map<String, byte[]> lines = new HashMap<>();
    private long bytes;

    /** Whether there is room for this line in place of the owner's last. */
    public boolean fits(String owner, byte[] line) {
        boolean full = bytes - lines.getOrDefault(owner, NOTHING).length + line.length > MAX_BYTES;
        return line.length <= (full ? SMALL_REPORT_BYTES : Wire.MAX_REPORT_BYTES);
    }

    public void put(String owner, byte[] line) {
        bytes += line.length - lines.getOrDefault(owner, NOTHING).length;
        lines.put(owner, line);
    }

    byte[] lineOf(CraftReport report) {
        return Objects.requireNonNull(lines.get(report.owner()), "every report is cached as it is stored");
    }

    void remove(String owner) {
        bytes -= lines.getOrDefault(owner, NOTHING).length;
        lines.remove(owner);
    }
}
