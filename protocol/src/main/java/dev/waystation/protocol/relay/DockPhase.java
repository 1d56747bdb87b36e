package dev.waystation.protocol.relay;

/** How far a dock has come. Not an enum, so that a phase stored by a later version survives being read and written. */
public record DockPhase(int code) {
    /** Claimed, and not yet fused. */
    public static final DockPhase PENDING = new DockPhase(0);
    /** One stack, flown by its owner. */
    public static final DockPhase ACTIVE = new DockPhase(1);
    /** Parted; the pair is latched against docking again. */
    public static final DockPhase COOLDOWN = new DockPhase(2);

    public boolean isKnown() {
        return code >= PENDING.code && code <= COOLDOWN.code;
    }
}
