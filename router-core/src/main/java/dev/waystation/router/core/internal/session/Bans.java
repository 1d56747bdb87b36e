package dev.waystation.router.core.internal.session;

import static dev.waystation.protocol.internal.message.ErrorCode.ROUTER_FULL;
import static dev.waystation.router.core.internal.session.RequestRefusedException.check;

import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.limit.AddressBlock;
import java.util.Arrays;

/** The origins that one session has shut out. */
final class Bans {
    static final int LIMIT = 256;

    private static final long[] NONE = {};

    /** In order. Plain numbers, so that a router whose every session is at the limit still fits its heap. */
    private long[] prefixes = NONE;

    boolean covers(AddressBlock origin) {
        return Arrays.binarySearch(prefixes, origin.prefix()) >= 0;
    }

    void add(AddressBlock origin) throws RequestRefusedException {
        if (!covers(origin)) {
            check(prefixes.length < LIMIT, ROUTER_FULL, "a session can ban " + LIMIT + " addresses; lock it instead");
            prefixes = Arrays.copyOf(prefixes, prefixes.length + 1);
            prefixes[prefixes.length - 1] = origin.prefix();
            Arrays.sort(prefixes);
        }
    }

    void save(PayloadWriter out) {
        out.u32(prefixes.length);
        Arrays.stream(prefixes).forEach(out::u64);
    }

    void restore(PayloadReader in) throws PayloadException {
        prefixes = in.list(LIMIT, PayloadReader::u64).stream()
                .mapToLong(Long::longValue)
                .sorted()
                .toArray();
    }
}
