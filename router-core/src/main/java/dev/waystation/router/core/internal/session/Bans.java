package dev.waystation.router.core.internal.session;

import static dev.waystation.protocol.internal.message.ErrorCode.ROUTER_FULL;
import static dev.waystation.router.core.internal.session.RequestRefusedException.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waystation.protocol.internal.crypto.Sha256;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.limit.AddressBlock;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Whom one session has shut out: by account where there is one, and otherwise by address. */
final class Bans {
    static final int LIMIT = 256;

    private static final long[] NONE = {};

    // In order. Plain numbers, so that a router whose every session is at the limit still fits its heap.
    private long[] prefixes = NONE;
    private long[] accounts = NONE;

    boolean coversAddress(Player player) {
        return Arrays.binarySearch(prefixes, AddressBlock.of(player.address()).prefix()) >= 0;
    }

    boolean coversAccount(Player player) {
        return accounts.length > 0 && Arrays.binarySearch(accounts, digestOf(player.account)) >= 0;
    }

    /** An owner who is not told of accounts means the address. */
    void add(Player player, Player owner) throws RequestRefusedException {
        if (player.account.isEmpty() || !owner.sharesState()) {
            prefixes = with(prefixes, AddressBlock.of(player.address()).prefix(), "addresses");
        } else {
            accounts = with(accounts, digestOf(player.account), "accounts");
        }
    }

    void copyAccounts(Bans other) {
        accounts = other.accounts;
    }

    void saveAddresses(PayloadWriter out) {
        save(prefixes, out);
    }

    void saveAccounts(PayloadWriter out) {
        save(accounts, out);
    }

    void restoreAddresses(PayloadReader in) throws PayloadException {
        prefixes = restore(in);
    }

    void restoreAccounts(PayloadReader in) throws PayloadException {
        accounts = restore(in);
    }

    private static long[] with(long[] banned, long one, String what) throws RequestRefusedException {
        long[] more = LongStream.concat(Arrays.stream(banned), LongStream.of(one))
                .distinct()
                .sorted()
                .toArray();
        check(more.length <= LIMIT, ROUTER_FULL, "a session can ban " + LIMIT + " " + what + "; lock it instead");
        return more;
    }

    private static long digestOf(WireString account) {
        return ByteBuffer.wrap(Sha256.of(account.text().getBytes(UTF_8))).getLong();
    }

    private static void save(long[] banned, PayloadWriter out) {
        out.u32(banned.length);
        Arrays.stream(banned).forEach(out::u64);
    }

    private static long[] restore(PayloadReader in) throws PayloadException {
        return in.list(LIMIT, PayloadReader::u64).stream()
                .mapToLong(Long::longValue)
                .sorted()
                .toArray();
    }
}
