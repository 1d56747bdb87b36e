package dev.waystation.router.core;

import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A session as its router's operator sees it at one moment, without its invite or its password. The names are whatever
 * the players sent, so escape them wherever they are shown.
 *
 * @param id unsigned
 * @param members in joining order
 */
public record SessionStatus(int id, String name, String build, int seats, boolean locked, List<Member> members) {
    /**
     * One of its members.
     *
     * @param away whether its link is down and its seat is held
     * @param roundTrip by its last heartbeat. A stock client has none
     * @param backlogBytes what the router holds for it: unsent, or sent and not yet acknowledged
     */
    public record Member(
            int id,
            String name,
            InetAddress address,
            boolean owner,
            boolean away,
            Optional<Duration> roundTrip,
            long backlogBytes) {}

    public SessionStatus {
        members = List.copyOf(members);
    }
}
