package dev.waystation.relay;

/**
 * The stack that a player's craft rides in.
 *
 * @param effWarp the owner's reported rate; 0 without a report
 * @param craftId the rider's own craft
 * @param ownerCraftId the craft that the owner is flying; 0 without a report
 */
public record Ride(String owner, String handle, double effWarp, long craftId, boolean ownerAway, long ownerCraftId) {}
