package dev.waystation.protocol.relay;

import java.util.Objects;

/** What a player sends to the hub. */
public sealed interface PlayerMessage {
    /** The sender's latest report. */
    record Report(CraftReport report) implements PlayerMessage {
        public Report {
            Objects.requireNonNull(report, "report");
        }
    }

    /** A command, sent until it is answered. Numbers rise from 1, and a repeat is answered again but not run again. */
    record Call(long number, Command command) implements PlayerMessage {
        public Call {
            Objects.requireNonNull(command, "command");
        }
    }

    /** Asks for the sender's docks if they have changed since this revision. */
    record Refresh(long revision) implements PlayerMessage {}
}
