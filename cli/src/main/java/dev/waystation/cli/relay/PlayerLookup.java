package dev.waystation.cli.relay;

import dev.waystation.cli.terminal.UsageException;
import dev.waystation.protocol.Printable;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Finds the key that a host means by a handle, or by the start of a fingerprint. It never guesses between two. */
final class PlayerLookup {
    private PlayerLookup() {}

    /** A whole fingerprint is taken as it is if {@code evenUnknown}, so that a key can be listed before it has joined. */
    static String ownerOf(String typed, WorldReport world, boolean evenUnknown) {
        String start = typed.strip().toLowerCase(Locale.ROOT);
        Set<String> keys = new TreeSet<>();
        world.players().forEach(player -> keys.add(player.owner()));
        if (evenUnknown) {
            keys.addAll(world.banned());
            keys.addAll(world.allowed());
        }
        if (keys.contains(start) || (evenUnknown && start.matches("[0-9a-f]{64}"))) {
            return start;
        }
        keys.removeIf(key -> start.isEmpty() || !key.startsWith(start));
        world.players().stream()
                .filter(player -> player.handle().strip().equalsIgnoreCase(typed.strip()))
                .forEach(player -> keys.add(player.owner()));
        if (keys.isEmpty()) {
            throw new UsageException("no player has the handle or key " + Printable.quote(typed)
                    + "; `waystation relay status` lists them");
        }
        if (keys.size() > 1) {
            throw new UsageException(Printable.quote(typed) + " fits " + keys.size() + " players: "
                    + keys.stream().limit(10).map(key -> nameOf(key, world)).collect(Collectors.joining(", "))
                    + "; give more of the key, which `waystation relay status --json` shows whole");
        }
        return keys.iterator().next();
    }

    static String nameOf(String owner, WorldReport world) {
        return world.players().stream()
                .filter(player -> player.owner().equals(owner))
                .findFirst()
                .map(player -> Printable.quote(player.handle()) + " (" + world.shortOwner(owner) + ")")
                .orElse("the key " + owner);
    }
}
