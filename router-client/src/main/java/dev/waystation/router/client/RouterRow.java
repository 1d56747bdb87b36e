package dev.waystation.router.client;

import dev.waystation.protocol.Printable;
import java.time.Duration;
import java.util.List;

/** What a {@link SessionBrowser} learnt of one router. Ids and names come from the network. */
public sealed interface RouterRow {
    RouterAddress address();

    /** The name that the router gave in discovery; empty for one that was asked by its address. */
    String name();

    /** A router that answered, with the sessions that can be joined on it. */
    record Answered(RouterAddress address, String name, String routerId, Duration ping, List<SessionListing> sessions)
            implements RouterRow {
        public Answered {
            sessions = List.copyOf(sessions);
        }

        /** Safe for a log or a terminal. */
        @Override
        public String toString() {
            return Printable.quote(name.isEmpty() ? routerId : name) + " at " + address + ": " + sessions;
        }
    }

    /** A router that could not be asked. */
    record Failed(RouterAddress address, String name, Reason reason) implements RouterRow {
        /** Safe for a log or a terminal. */
        @Override
        public String toString() {
            return Printable.quote(name) + " at " + address + ": " + reason;
        }
    }
}
