package dev.waystation.benchmarks.router;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.StateRequest.Write;
import dev.waystation.protocol.internal.message.StoreKey;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.memory.MemoryBudget;
import dev.waystation.router.core.internal.memory.PagePool;
import dev.waystation.router.core.internal.port.Slab;
import dev.waystation.router.core.internal.store.Store;
import dev.waystation.router.core.internal.store.StoreQuota;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Prints the heap that a router's stores retain for each entry, beside what they charge to its memory. */
public final class StoreMemory {
    /** In as many stores as that takes, so that the JVM's own changes are lost in the rounding. */
    private static final int ALL_ENTRIES = 320_000;

    private StoreMemory() {}

    public static void main(String[] args) throws Exception {
        for (int valueBytes : new int[] {8, 64}) {
            measure(1000, valueBytes);
            measure(16_000, valueBytes);
        }
    }

    private static void measure(int entries, int valueBytes) throws Exception {
        StoreQuota quota = new StoreQuota(
                new LimitsInForce(Limits.defaults()), new MemoryBudget(new PagePool(Slab.Source.HEAP, 1L << 32)));
        List<Store> stores = new ArrayList<>();
        long before = retainedHeap();
        while (stores.size() < ALL_ENTRIES / entries) {
            Store store = new Store(quota, null);
            for (int i = 0; i < entries; i++) {
                // As in a frame that has been decoded, no two writes share an object.
                StoreKey key = new StoreKey(WireString.cut("units", 63), WireString.cut(StoreBenchmark.key(i), 63));
                store.write(1, List.of(new Write(key, Write.Action.PUT, SecretBytes.of(new byte[valueBytes]))));
            }
            stores.add(store);
        }
        long retained = retainedHeap() - before;
        long charged = stores.stream().mapToLong(Store::heldBytes).sum();
        System.out.printf(
                Locale.ROOT,
                "%,6d entries of %2d bytes: %.0f bytes retained and %d charged for each%n",
                entries,
                valueBytes,
                (double) retained / ALL_ENTRIES,
                charged / ALL_ENTRIES);
    }

    private static long retainedHeap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
