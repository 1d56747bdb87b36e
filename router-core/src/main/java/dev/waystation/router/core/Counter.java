package dev.waystation.router.core;

/** A number that a router keeps. Some are {@linkplain #isAmount amounts right now}; the rest count from its start. */
public enum Counter {
    CONNECTIONS,
    /** Players whose connection has broken, and whose seat is held. */
    AWAY,
    SESSIONS,
    /** Members of sessions, spectators and those who are away included. */
    MEMBERS,
    /** How much of {@link Limit#MEMORY} is in use. */
    MEMORY_BYTES,
    /** What waits to be sent or acknowledged, for all clients together. */
    BACKLOG_BYTES,

    /** Game messages that were routed. */
    MESSAGES,
    /** Copies of them that were queued for a recipient. */
    DELIVERIES,
    BYTES_IN,
    BYTES_OUT,

    /** Times that a player's connection broke and its seat was held. */
    WENT_AWAY,
    RESUMES,
    /** Seats that were taken again with a ticket. */
    REJOINS,

    /** Requests that were answered with an error, those below included. */
    REFUSED_REQUESTS,
    /** At {@link Limit#SESSIONS}. */
    REFUSED_SESSIONS,
    /** At {@link Limit#SESSION_MEMBERS}. */
    REFUSED_MEMBERS,
    /** orion2re clients that were turned away because LZ4 histories fill half of {@link Limit#MEMORY}. */
    REFUSED_HISTORIES,
    /** Clients of a private router that know nothing of access keys. */
    REFUSED_KEYLESS,
    /** Invite codes, passwords and access keys that were wrong. */
    REFUSED_GUESSES,
    /** Those that were not looked at, because their address was at {@link Limit#WRONG_GUESSES}. */
    REFUSED_GUESSERS,

    /** Times that a sender was held back by a recipient at {@link Limit#BACKLOG}, or over its session's share. */
    HELD_BACK,
    /** Times that a client was slowed to {@link Limit#CONTROL_RATE}. */
    SLOWED_CONTROL,
    /** Times that a client was slowed to {@link Limit#INFLATE_RATE}. */
    SLOWED_INFLATE,

    CLOSED_BY_CLIENT,
    /** Reset, or broken on the way. */
    CLOSED_LOST,
    /** Silent at the level of TCP for {@link Limit#KEEPALIVE}. */
    CLOSED_DEAD,
    /** Silent for {@link Limit#HEARTBEAT_TIMEOUT}, with no seat to hold. */
    CLOSED_SILENT,
    /** Away until the grace ran out. */
    CLOSED_GRACE_OVER,
    /** Came for a seat that is not held. */
    CLOSED_NO_SEAT,
    CLOSED_FRAMING_ERROR,
    /** Over {@link Limit#MAX_PAYLOAD}. */
    CLOSED_TOO_LARGE,
    /** Over {@link Limit#HELLO_PAYLOAD}. */
    CLOSED_HELLO_TOO_LARGE,
    CLOSED_HELLO_TIMEOUT,
    /** A PROXY header, TLS or the WebSocket upgrade was missing, wrong or not allowed. */
    CLOSED_HANDSHAKE_FAILED,
    /** From an address that the {@link AddressFilter} denies. */
    CLOSED_DENIED,
    /** From one outside those that it allows. */
    CLOSED_NOT_ALLOWED,
    /** At {@link Limit#CONNECTIONS}. */
    CLOSED_ROUTER_FULL,
    /** At {@link Limit#CONNECTIONS_PER_ADDRESS}. */
    CLOSED_ADDRESS_FULL,
    /** At {@link Limit#BACKLOG}, and under {@link Limit#MIN_DRAIN_RATE}. */
    CLOSED_TOO_SLOW,
    /** The largest holder when {@link Limit#MEMORY} was spent. */
    CLOSED_OUT_OF_MEMORY,
    CLOSED_ROUTER_STOPPING,
    /** Closing connections that had not taken their last bytes after {@link Limit#LINGER}. */
    LINGER_EXPIRED,

    /** Players who were sent to another router of the fleet. */
    REDIRECTS,
    DIRECTORY_ANSWERS,
    /** Searches that the fleet's directory did not answer, so that this router answered alone. */
    DIRECTORY_FAILURES,

    DISCOVERY_ANSWERED,
    /** Probes from outside the local network, or from one on which the router does not listen. */
    DISCOVERY_FOREIGN,
    /** Probes over {@link Limit#DISCOVERY_RATE}. */
    DISCOVERY_LIMITED,

    /** Times that a client was slowed to {@link Limit#MEMBER_MESSAGE_RATE} or one of the three rates after it. */
    SLOWED_MESSAGES,
    /** Times that a large message, or a request with a large answer, waited for {@link Limit#MEMORY}. */
    SLOWED_MEMORY,

    /** Members who only watch. */
    SPECTATORS,
    /** Members who have an account. */
    ACCOUNTS,
    /** Entries in all sessions' shared maps. */
    STORE_ENTRIES,
    /** The part of {@link #MEMORY_BYTES} that those take. */
    STORE_BYTES,
    /** Writes and transactions that took effect. */
    STORE_WRITES,
    /** Those that were refused at a bound on the shared maps. */
    REFUSED_WRITES,
    /** With a key or a token that was not accepted. */
    CLOSED_SIGN_IN_FAILED,

    /** Members who are being sent the datagram lane over UDP. */
    UDP_MEMBERS,
    /** Latest values and unreliable messages that were taken in. */
    LANE_VALUES,
    /** Copies of them that were sent, on either path. */
    LANE_DELIVERIES,
    /** Those that were not taken in: over a rate or a bound on memory, or from a member who may not send. */
    LANE_DROPPED,
    DATAGRAMS_IN,
    DATAGRAMS_OUT,
    /** Packets that were forged, replayed or malformed, for a lane that has ended, or from an address that is barred. */
    DATAGRAMS_REJECTED,

    /** Sessions that are set to outlive this router. */
    SESSIONS_SURVIVING,
    /** Sessions that have lost their router, and whose members are gathering at this one. */
    SESSIONS_RECOVERING,
    /** Sessions that were formed again here. */
    RECOVERIES,
    /** Those for which an attempt was made here in vain, as when too few members committed or a limit was met. */
    RECOVERIES_FAILED,
    /** Requests to form a session again that met a limit, or failed a proof or the fleet's fence. */
    REFUSED_RECOVERIES,
    /** Sessions that left this router for a successor. */
    SESSIONS_MOVED;

    /** Whether it goes down as well as up. */
    public boolean isAmount() {
        return switch (this) {
            case CONNECTIONS, AWAY, SESSIONS, MEMBERS, MEMORY_BYTES, BACKLOG_BYTES -> true;
            case SPECTATORS, ACCOUNTS, STORE_ENTRIES, STORE_BYTES, UDP_MEMBERS -> true;
            case SESSIONS_SURVIVING, SESSIONS_RECOVERING -> true;
            default -> false;
        };
    }
}
