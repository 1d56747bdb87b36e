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

/**
 * Which member plays in which slot. A slot is the game's own number for a player, and outlives a connection; a network id
 * is the router's, and does not. The host gives out the slots and tells the others. Safe from any thread.
 */
public final class PlayerSlots {
    private record Player(int networkId, String name) {}

    /** Keeps the last player of a released slot, for the logs. */
    private final NavigableMap<Integer, Player> players = new TreeMap<>();

    private final Map<Integer, Integer> slotByNetworkId = new HashMap<>();

    /** Starts with nobody in any slot. */
    public PlayerSlots() {}

    /** Like {@link #assign(int, int, String)}. */
    public void assign(int slot, Member member) {
        assign(slot, member.id(), member.name());
    }

    /**
     * Puts a player into a free slot.
     *
     * @param name what the logs call the player
     * @throws IllegalArgumentException if the slot is negative or occupied, or the player has a slot
     */
    public synchronized void assign(int slot, int networkId, String name) {
        if (slot < 0) {
            throw new IllegalArgumentException("there is no slot " + slot + "; slots count from 0");
        }
        int taken = isOccupied(slot) ? slot : slotOf(networkId).orElse(-1);
        if (taken >= 0) {
            throw new IllegalArgumentException(
                    "cannot give slot " + slot + " to #" + networkId + "; first release " + describe(taken));
        }
        players.put(slot, new Player(networkId, name));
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
        return "slot " + slot
                + (player == null ? "" : " (" + Printable.quote(player.name()) + ", #" + player.networkId() + ")");
    }

    private boolean isOccupied(int slot) {
        return networkIdOf(slot).isPresent();
    }
}
