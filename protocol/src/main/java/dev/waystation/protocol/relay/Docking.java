package dev.waystation.protocol.relay;

/** One player's craft, riding in another's stack. Each id is that of its own player's world. */
public record Docking(String owner, long stackId, String guest, long guestCraftId) {
    public Docking {
        Checks.text("owner", owner);
        Checks.text("guest", guest);
    }
}
