package dev.waystation.relay.internal.dock;

/** Who runs a {@link DockAgent}, which decides what it does at three dead ends. */
public enum DockMode {
    /** The game does. The agent keeps to the recorded behaviour of terminal-space-program, step for step. */
    BY_HAND,
    /**
     * A {@link Relay} does. A guest is split off wherever it sits in the stack, can reclaim a stack that its absent
     * owner has yet to receive, and is told when its craft is turned back.
     */
    PER_TICK
}
