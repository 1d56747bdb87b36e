package dev.waystation.protocol.internal.frame;

/**
 * An extension that a client offers in the flags of HELLO and a router grants in the flags of WELCOME. Bits are given
 * out from 31 down, because orion2re gives out its own from 0 up.
 */
public enum Feature {
    /** Neither side matches into the LZ4 history, so neither keeps one. */
    NO_LINKED_BLOCKS(31),

    /** WELCOME also gives the largest payload that the router delivers, and a number that tells it from all others. */
    ROUTER_DETAILS(30),

    /** Invites, passwords, properties, filtered lists, quick-match, bans and changes of owner. */
    LOBBY(29),

    /** Both sides show that they are alive, and limit each other's data by credit. */
    HEARTBEATS(28),

    /** A player keeps its seat, and loses no message, when its connection breaks. */
    RESUME(27),

    /** The client can show the key of a private router. */
    ACCESS_KEY(26),

    /** Shared maps, the session's clock, accounts, roles, and sending to a list. */
    SHARED_STATE(23),
    /** The router answers for the other routers of its fleet, and may send the client to one of them. */
    FLEET(25),
    /** A second lane, for values that go stale: on the link, and over UDP where that gets through. */
    DATAGRAMS(20),

    /** A session can be formed again on another router, from what its members hold. */
    SURVIVAL(22),

    /** The router says what its invites are to name, if its operator has told it. */
    PUBLIC_ADDRESSES(24);

    private final int mask;

    Feature(int bit) {
        this.mask = 1 << bit;
    }

    public int mask() {
        return mask;
    }

    public boolean isIn(int flags) {
        return (flags & mask) != 0;
    }

    /** The bits of every feature that this version offers and grants. */
    public static int all() {
        int flags = 0;
        for (Feature feature : values()) {
            flags |= feature.mask;
        }
        return flags;
    }

    /** Those of the offered bits that this version knows, without any that lacks a feature which it builds on. */
    public static int grant(int offered) {
        int flags = offered & all();
        if (!NO_LINKED_BLOCKS.isIn(flags)) {
            flags &= ~HEARTBEATS.mask;
        }
        if (!HEARTBEATS.isIn(flags) || !LOBBY.isIn(flags)) {
            flags &= ~(RESUME.mask | SHARED_STATE.mask);
        }
        if (!HEARTBEATS.isIn(flags)) {
            flags &= ~DATAGRAMS.mask;
        }
        if (!LOBBY.isIn(flags)) {
            flags &= ~FLEET.mask;
        }
        if (!SHARED_STATE.isIn(flags)) {
            flags &= ~SURVIVAL.mask;
        }
        return flags;
    }
}
