package dev.waystation.router.core.internal.port;

import java.util.function.Supplier;

/** Where the core says what happens. It must not block. */
public interface EventLog {
    /** Lines are rationed by topic, so that a flood of one kind cannot hide the others. */
    enum Topic {
        CONNECTION,
        MEMBERSHIP,
        REFUSAL,
        /** A session was formed again here, failed to be, or moved to another router. */
        RECOVERY,
        /** A client was closed at a limit. */
        LIMIT,
        /** What the operator did to a player or a session. */
        OPERATOR,
        /** Of interest only when debugging. */
        DETAIL
    }

    /** Asks for the line, if at all, before returning. Text from the network is already escaped in it. */
    void log(Topic topic, Supplier<String> line);
}
