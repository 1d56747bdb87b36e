package dev.waystation.router.core.internal.store;

import dev.waystation.router.core.internal.limit.AddressBlock;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.memory.MemoryBudget;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The part of the memory that stores may take: an eighth for all, and half of that for the sessions of one address. */
public final class StoreQuota {
    final LimitsInForce limits;

    private final MemoryBudget memory;
    private final Map<AddressBlock, Long> byCreator = new HashMap<>();

    public StoreQuota(LimitsInForce limits, MemoryBudget memory) {
        this.limits = limits;
        this.memory = memory;
    }

    /** A creator on the router's own machine has no address here, and is bound only by the whole. */
    void require(@Nullable AddressBlock creator, long growth) throws Store.FullException {
        long share = memory.pool.budget() / 8;
        if (memory.stores.held() + growth > share) {
            throw new Store.FullException("the router has no more memory for shared maps");
        }
        if (creator != null && byCreator.getOrDefault(creator, 0L) + growth > share / 2) {
            throw new Store.FullException("the sessions of this one's host have used up their memory for shared maps");
        }
    }

    void charge(@Nullable AddressBlock creator, long bytes) {
        memory.stores.charge(bytes);
        if (creator != null && byCreator.merge(creator, bytes, Long::sum) == 0) {
            byCreator.remove(creator);
        }
    }
}
