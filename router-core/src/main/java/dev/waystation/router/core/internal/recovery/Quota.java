package dev.waystation.router.core.internal.recovery;

import static dev.waystation.protocol.internal.message.ErrorCode.ROUTER_FULL;
import static dev.waystation.router.core.internal.session.RequestRefusedException.check;

import dev.waystation.router.core.internal.limit.AddressBlock;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import java.net.InetAddress;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The memory that recoveries hold: an eighth of the router's, and half of that for one address. When it runs out, the address
 * that holds most gives way, so a few strangers cannot keep everyone else from recovering.
 */
final class Quota {
    /** What an entry of a report takes on the heap besides its bytes. */
    static final int ELEMENT_BYTES = 64;

    /** What one address holds. Loopback has none, and only the whole bounds it. */
    private static final class Account {
        final Set<Share> shares = new LinkedHashSet<>();
        long bytes;
    }

    /** Memory that is held for one purpose. */
    final class Share {
        private final @Nullable AddressBlock block;
        private final Runnable giveWay;
        private long bytes;

        private Share(InetAddress address, Runnable giveWay) {
            this.block = address.isLoopbackAddress() ? null : AddressBlock.of(address);
            this.giveWay = giveWay;
        }

        long room() {
            return Math.min(limit - held, block == null ? limit : limit / 2 - ofAddress());
        }

        void requireRoom(long more) throws RequestRefusedException {
            check(more <= room(), ROUTER_FULL, "the router has no memory for the session now");
        }

        /** Frees this much, as far as other addresses hold more than this one then would. Their owners act at once. */
        void makeRoom(long more) {
            while (limit - held < more) {
                Optional<Account> largest = accounts.values().stream()
                        .filter(account -> account.bytes > ofAddress() + more)
                        .max(Comparator.comparingLong(account -> account.bytes));
                if (largest.isEmpty()) {
                    return;
                }
                Share victim = Collections.max(largest.get().shares, Comparator.comparingLong(share -> share.bytes));
                victim.release();
                victim.giveWay.run();
            }
        }

        void charge(long more) {
            bytes += more;
            held += more;
            if (block != null) {
                Account account = accounts.computeIfAbsent(block, key -> new Account());
                account.bytes += more;
                if (bytes > 0) {
                    account.shares.add(this);
                } else {
                    account.shares.remove(this);
                }
                if (account.bytes == 0) {
                    accounts.remove(block);
                }
            }
        }

        void release() {
            charge(-bytes);
        }

        private long ofAddress() {
            Account account = accounts.get(block);
            return account == null ? 0 : account.bytes;
        }
    }

    private final Map<AddressBlock, Account> accounts = new LinkedHashMap<>();
    private final long limit;
    private long held;

    Quota(long memoryBytes) {
        limit = Math.min(memoryBytes / 8, Integer.MAX_VALUE / 4);
    }

    long maxElements() {
        return limit / ELEMENT_BYTES;
    }

    /** The action must drop what the share was held for, if another address needs the room. */
    Share shareOf(InetAddress address, Runnable giveWay) {
        return new Share(address, giveWay);
    }
}
