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
 * @param members in joining order, spectators included
 * @param storeEntries in all of its shared maps
 * @param storeBytes what those take of {@link Limit#MEMORY}
 */
public record SessionStatus(
        int id,
        String name,
        String build,
        int seats,
        boolean locked,
        List<Member> members,
        int storeEntries,
        long storeBytes) {
    /**
     * One of its members.
     *
     * @param away whether its link is down and its seat is held
     * @param roundTrip by its last heartbeat. An orion2re client has none
     * @param backlogBytes what the router holds for it: unsent, or sent and not yet acknowledged
     * @param account the id that the router vouches for, if it has one
     */
    public record Member(
            int id,
            String name,
            InetAddress address,
            boolean owner,
            boolean away,
            Optional<Duration> roundTrip,
            long backlogBytes,
            Optional<String> account,
            boolean spectator) {
        /** A player without an account. */
        public Member(
                int id,
                String name,
                InetAddress address,
                boolean owner,
                boolean away,
                Optional<Duration> roundTrip,
                long backlogBytes) {
            this(id, name, address, owner, away, roundTrip, backlogBytes, Optional.empty(), false);
        }
    }

    public SessionStatus {
        members = List.copyOf(members);
    }

    /** A session without shared maps. */
    public SessionStatus(int id, String name, String build, int seats, boolean locked, List<Member> members) {
        this(id, name, build, seats, locked, members, 0, 0);
    }

    /** How many of its members take a seat, which spectators do not. */
    public int players() {
        return (int) members.stream().filter(member -> !member.spectator()).count();
    }
}
