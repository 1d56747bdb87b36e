package dev.waystation.router.client.game;

import dev.waystation.router.client.Member;
import dev.waystation.router.client.Session;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/**
 * Decides who runs the game, and who announces that a player has dropped out. The coordinator is the host at first, and
 * whenever the coordinator goes, the player in the lowest occupied slot.
 *
 * <p>There is no election and no last word from the lost host. All members see a session's broadcasts and departures in
 * one order, so peers that start from the same slots and report the same events here reach the same answer. For that,
 * every announcement must be a broadcast.
 *
 * <p>Neither being away nor owning the session makes any difference here. A member who is away misses nothing, and is not
 * told that it was, so passing it over would make the peers disagree.
 *
 * <p>It releases the slots of those who go. Use it from the thread that polls.
 */
public final class HostRecovery {
    private final PlayerSlots slots;
    private final int selfId;

    /** The network id that each had, by slot. */
    private final NavigableMap<Integer, Integer> unannounced = new TreeMap<>();

    private OptionalInt coordinator;

    /**
     * Call it on every peer at the same event, such as the host's broadcast of the slots.
     *
     * @param hostId the network id of the player who runs the game at first
     * @param selfId this peer's network id
     * @param members {@link Session#members} at that event; a player with a slot who is not among them has dropped out
     * @throws IllegalArgumentException if the host has no slot
     */
    public HostRecovery(PlayerSlots slots, int hostId, int selfId, List<Member> members) {
        this.slots = slots;
        this.selfId = selfId;
        this.coordinator = slots.slotOf(hostId);
        if (!coordinator.isPresent()) {
            throw new IllegalArgumentException("the host, #" + hostId + ", has no slot; assign the slots first");
        }
        Set<Integer> present = new HashSet<>();
        members.forEach(member -> present.add(member.id()));
        for (int slot : slots.occupied()) {
            int networkId = slots.networkIdOf(slot).getAsInt();
            if (!present.contains(networkId)) {
                onMemberLeft(networkId);
            }
        }
    }

    /** The slot of the player who runs the game; empty once every player has gone. */
    public OptionalInt coordinator() {
        return coordinator;
    }

    /** Whether this member runs the game. Ask it of the sender before obeying a turn or a dropout. */
    public boolean isCoordinator(int networkId) {
        return coordinator.isPresent() && coordinator.equals(slots.slotOf(networkId));
    }

    /** Report every member that leaves. Unless its departure was announced, it is now a dropout. */
    public void onMemberLeft(int networkId) {
        release(networkId).ifPresent(slot -> unannounced.put(slot, networkId));
    }

    /**
     * Report every announcement that arrives: the coordinator's of a dropout, or a player's of their own departure. No peer
     * will then announce that slot.
     */
    public void onAnnounced(int slot) {
        slots.networkIdOf(slot).ifPresent(this::release);
        unannounced.remove(slot);
    }

    /**
     * Call it after each poll. On the coordinator it hands over each dropout that nobody has announced, lowest slot first;
     * on the other peers it does nothing.
     *
     * @param announcer broadcasts that the slot has dropped out and the AI takes over. It returns whether the message was
     *     accepted; if not, the next call tries again.
     */
    public void announceDropouts(IntPredicate announcer) {
        while (!unannounced.isEmpty() && isCoordinator(selfId)) {
            int slot = unannounced.firstKey();
            if (!announcer.test(slot)) {
                return;
            }
            unannounced.remove(slot);
        }
    }

    /**
     * Whether this peer is the one to send a snapshot to a member who has rejoined: the coordinator, or the player in the
     * lowest slot if the coordinator is that member or is away. Ask it in {@code onMemberRejoined}, and take the snapshot
     * there, since the member gets every event after that one.
     *
     * @param members {@link Session#members} at that event
     */
    public boolean sendsSnapshotTo(Member rejoined, List<Member> members) {
        return members.stream()
                .filter(member -> !member.equals(rejoined) && !member.isAway())
                .map(Member::id)
                .filter(id -> slots.slotOf(id).isPresent())
                .min(Comparator.comparing(
                        id -> isCoordinator(id) ? -1 : slots.slotOf(id).getAsInt()))
                .equals(Optional.of(selfId));
    }

    /**
     * The network id by slot of every player who is still there or whose dropout is still to be announced. A peer that fills
     * its slots from this, and starts with the present coordinator as its host, agrees with the others from then on.
     */
    public Map<Integer, Integer> seats() {
        Map<Integer, Integer> seats = new TreeMap<>(unannounced);
        slots.occupied().forEach(slot -> seats.put(slot, slots.networkIdOf(slot).getAsInt()));
        return seats;
    }

    private OptionalInt release(int networkId) {
        OptionalInt slot = slots.release(networkId);
        if (slot.equals(coordinator)) {
            coordinator = slots.occupied().stream().mapToInt(Integer::intValue).findFirst();
        }
        return slot;
    }
}
