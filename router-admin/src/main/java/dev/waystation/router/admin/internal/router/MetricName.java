package dev.waystation.router.admin.internal.router;

import dev.waystation.router.core.Counter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@link Counter} stands among the metrics. Operators' dashboards and alerts depend on these names.
 *
 * @param name without the prefix, and without the {@code _total} that Prometheus's writer adds
 * @param reason the label that tells it from the other counters of the same metric, if there are any
 */
record MetricName(String name, String help, @Nullable String reason) {
    static MetricName of(Counter counter) {
        return switch (counter) {
            case CONNECTIONS -> alone("connections", "Players' connections");
            case SESSIONS -> alone("sessions", "Sessions, unlisted ones included");
            case MEMBERS -> alone("members", "Members of sessions, spectators and those who are away included");
            case SPECTATORS -> alone("spectators", "Members who only watch, and take no seat");
            case ACCOUNTS -> alone("accounts", "Members who have an account, from a key or a token");
            case STORE_ENTRIES -> alone("store_entries", "Entries in all sessions' shared maps");
            case STORE_BYTES -> alone("store_bytes", "The part of --memory that shared maps take");
            case STORE_WRITES -> alone("store_writes", "Writes and transactions on shared maps that took effect");
            case AWAY -> alone("members_away", "Players whose connection has broken, and whose seat is held");
            case MEMORY_BYTES -> alone("memory_bytes", "The part of --memory that is in use");
            case BACKLOG_BYTES -> alone("backlog_bytes", "What waits to be sent to players, or acknowledged by them");
            case MESSAGES -> alone("messages", "Game messages that were routed");
            case DELIVERIES -> alone("deliveries", "Copies of game messages that were queued for a recipient");
            case BYTES_IN -> alone("received_bytes", "Bytes from players");
            case BYTES_OUT -> alone("sent_bytes", "Bytes to players");
            case WENT_AWAY -> alone("went_away", "Times that a connection broke and its seat was held");
            case RESUMES -> alone("resumes", "Broken connections that were taken up again with nothing lost");
            case REJOINS -> alone("rejoins", "Seats that were taken again with a ticket");
            // It includes those that have a reason of their own, so among them it would be counted twice.
            case REFUSED_REQUESTS -> alone("request_errors", "Requests that got any error, refusals included");
            case HELD_BACK -> alone("senders_held_back", "Times that a full backlog held a sender back");
            case LINGER_EXPIRED -> alone("linger_expired", "Closed connections that did not take their last bytes");
            case REDIRECTS -> alone("redirects", "Players who were sent to another router of the fleet");
            case DIRECTORY_ANSWERS -> alone("directory_answers", "Searches that the fleet's directory answered");
            case DIRECTORY_FAILURES -> alone("directory_failures", "Searches that it left to this router alone");
            case DISCOVERY_ANSWERED -> alone("discovery_answered", "Searches on the local network that were answered");
            case DISCOVERY_FOREIGN -> alone("discovery_foreign", "Searches from outside the local network");
            case DISCOVERY_LIMITED -> alone("discovery_limited", "Searches over --discovery-rate");
            case UDP_MEMBERS -> alone("members_on_udp", "Members who are being sent the datagram lane over UDP");
            case LANE_VALUES -> alone("lane_values", "Latest values and unreliable messages that were taken in");
            case LANE_DELIVERIES -> alone("lane_deliveries", "Copies of them that were sent, on either path");
            case LANE_DROPPED ->
                alone("lane_dropped", "Those over a rate or a bound, or from a member who may not send");
            case DATAGRAMS_IN -> alone("received_datagrams", "UDP packets that came to the lane's port");
            case DATAGRAMS_OUT -> alone("sent_datagrams", "UDP packets to players");
            case DATAGRAMS_REJECTED -> alone("rejected_datagrams", "UDP packets that failed a check");
            case SESSIONS_SURVIVING -> alone("sessions_surviving", "Sessions that are set to outlive this router");
            case SESSIONS_RECOVERING ->
                alone("sessions_recovering", "Sessions whose members gather here, having lost their router");
            case RECOVERIES -> alone("recoveries", "Sessions that were formed again here");
            case RECOVERIES_FAILED -> alone("recoveries_failed", "Sessions that could not be formed again here");
            case SESSIONS_MOVED -> alone("sessions_moved", "Sessions that left this router for a successor");
            default -> byFirstWord(keyOf(counter));
        };
    }

    /** As the counter is called in the log and in {@code /api/status}. */
    static String keyOf(Counter counter) {
        return counter.name().toLowerCase(Locale.ROOT);
    }

    private static MetricName byFirstWord(String key) {
        String reason = key.substring(key.indexOf('_') + 1);
        return switch (key.split("_", 2)[0]) {
            case "closed" -> new MetricName("connections_closed", "Connections that ended", reason);
            case "refused" -> new MetricName("requests_refused", "Requests that were refused", reason);
            case "slowed" ->
                new MetricName(
                        "clients_slowed", "Times that a client was slowed to a rate, or waited for memory", reason);
            default -> alone(key, key.replace('_', ' '));
        };
    }

    private static MetricName alone(String name, String help) {
        return new MetricName(name, help, null);
    }
}
