package dev.waystation.router.client.game;

import dev.waystation.protocol.Printable;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.TrafficObserver;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Words a session's traffic for the debug log.
 *
 * @param selfId gives null before the session has been joined
 */
record TrafficLines<M>(
        NetDebugLog log,
        Supplier<@Nullable Integer> selfId,
        Supplier<List<Member>> members,
        PlayerSlots slots,
        ToIntFunction<? super M> packetId,
        Supplier<String> syncState)
        implements TrafficObserver<M> {
    private static final String NONE = "-";

    @Override
    public void onSend(int target, M message, int bytes, SendResult result) {
        if (log.isEnabled()) {
            log.write("send" + packet(message, bytes) + peer("sender", selfId.get()) + peer("recipient", target)
                    + state(isSelf(target)) + " result=" + result);
        }
    }

    @Override
    public void onBroadcast(boolean includesSelf, M message, int bytes, SendResult result) {
        if (log.isEnabled()) {
            log.write("broadcast" + packet(message, bytes) + peer("sender", selfId.get()) + state(includesSelf)
                    + " result=" + result + audience(includesSelf));
        }
    }

    @Override
    public void onReceive(Member from, @Nullable M message, int bytes) {
        if (log.isEnabled()) {
            log.write("receive" + packet(message, bytes) + peer("sender", from.id()) + peer("recipient", selfId.get())
                    + state(isSelf(from.id())));
        }
    }

    private String packet(@Nullable M message, int bytes) {
        String id = message == null ? "unreadable" : askGame(() -> String.valueOf(packetId.applyAsInt(message)));
        return " packet=" + id + " bytes=" + bytes;
    }

    private String peer(String role, @Nullable Integer id) {
        return " " + role + "=" + (id == null ? NONE : id) + " " + role + "_slot=" + (id == null ? NONE : slotOf(id));
    }

    private String state(boolean loopback) {
        return " sync=" + askGame(() -> Printable.quote(syncState.get())) + " loopback=" + loopback;
    }

    /** Whom a broadcast reaches, and which slots it passes by. */
    private String audience(boolean includesSelf) {
        List<String> recipients = new ArrayList<>();
        List<String> recipientSlots = new ArrayList<>();
        Set<Integer> reached = new HashSet<>();
        for (Member member : members.get()) {
            if (includesSelf || !isSelf(member.id())) {
                recipients.add(String.valueOf(member.id()));
                recipientSlots.add(slotOf(member.id()));
                slots.slotOf(member.id()).ifPresent(reached::add);
            }
        }
        List<String> skipped = new ArrayList<>();
        for (int slot : slots.everAssigned()) {
            if (!reached.contains(slot)) {
                OptionalInt id = slots.networkIdOf(slot);
                skipped.add(slot + (id.isPresent() && isSelf(id.getAsInt()) ? ":self" : ":gone"));
            }
        }
        return " recipients=" + listOf(recipients) + " recipient_slots=" + listOf(recipientSlots) + " skipped_slots="
                + listOf(skipped);
    }

    private static String listOf(List<String> items) {
        return items.isEmpty() ? NONE : String.join(",", items);
    }

    private String slotOf(int networkId) {
        OptionalInt slot = slots.slotOf(networkId);
        return slot.isPresent() ? String.valueOf(slot.getAsInt()) : NONE;
    }

    private boolean isSelf(int networkId) {
        return Integer.valueOf(networkId).equals(selfId.get());
    }

    /** The exception's own words are left out, because they may quote the payload. */
    private static String askGame(Supplier<String> field) {
        try {
            return field.get();
        } catch (RuntimeException e) {
            return "?";
        }
    }
}
