package dev.waystation.router.client.game;

import dev.waystation.protocol.Printable;
import dev.waystation.router.client.Member;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/**
 * Which member plays in which slot. A slot is the game's own number for a player, and outlives a membership; a network id
 * is the router's, and does not. A member who is away, or rejoins, keeps both. The host gives out the slots and tells the others. Safe from any thread.
 */
public final class PlayerSlots {
    private record Player(int networkId, String name, BooleanSupplier away) {}

    /** Keeps the last player of a released slot, for the logs. */
    private final NavigableMap<Integer, Player> players = new TreeMap<>();

    private final Map<Integer, Integer> slotByNetworkId = new HashMap<>();

    /** Starts with nobody in any slot. */
    public PlayerSlots() {}

    /** Like {@link #assign(int, int, String)}. The logs then also say when that member is away. */
    public void assign(int slot, Member member) {
        assign(slot, new Player(member.id(), member.name(), member::isAway));
    }

    /**
     * Puts a player into a free slot.
     *
     * @param name what the logs call the player
     * @throws IllegalArgumentException if the slot is negative or occupied, or the player has a slot
     */
    public void assign(int slot, int networkId, String name) {
        assign(slot, new Player(networkId, name, () -> false));
    }

    private synchronized void assign(int slot, Player player) {
        int networkId = player.networkId();
        if (slot < 0) {
            throw new IllegalArgumentException("there is no slot " + slot + "; slots count from 0");
        }
        int taken = isOccupied(slot) ? slot : slotOf(networkId).orElse(-1);
        if (taken >= 0) {
            throw new IllegalArgumentException(
                    "cannot give slot " + slot + " to #" + networkId + "; first release " + describe(taken));
        }
        players.put(slot, player);
        slotByNetworkId.put(networkId, slot);
    }

    /** Frees the slot of this network id, and returns it; empty if it had none. */
    public synchronized OptionalInt release(int networkId) {
        OptionalInt slot = slotOf(networkId);
        slotByNetworkId.remove(networkId);
        return slot;
    }

    /** Empty for a spectator, or for a player who has been released. */
    public synchronized OptionalInt slotOf(int networkId) {
        Integer slot = slotByNetworkId.get(networkId);
        return slot == null ? OptionalInt.empty() : OptionalInt.of(slot);
    }

    /** Empty for a free slot, such as one that the AI plays. */
    public synchronized OptionalInt networkIdOf(int slot) {
        Player player = players.get(slot);
        return player != null && slotOf(player.networkId()).equals(OptionalInt.of(slot))
                ? OptionalInt.of(player.networkId())
                : OptionalInt.empty();
    }

    /** The slots that have a player, lowest first, as of now. */
    public synchronized List<Integer> occupied() {
        List<Integer> slots = everAssigned();
        slots.removeIf(slot -> !isOccupied(slot));
        return List.copyOf(slots);
    }

    synchronized List<Integer> everAssigned() {
        return new ArrayList<>(players.keySet());
    }

    /** Safe for a log or a terminal. */
    synchronized String describe(int slot) {
        Player player = players.get(slot);
        if (player == null) {
            return "slot " + slot;
        }
        String away = player.away().getAsBoolean() ? ", away" : "";
        return "slot " + slot + " (" + Printable.quote(player.name()) + ", #" + player.networkId() + away + ")";
    }

    private boolean isOccupied(int slot) {
        return networkIdOf(slot).isPresent();
    }
}
