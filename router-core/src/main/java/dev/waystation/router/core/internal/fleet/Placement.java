package dev.waystation.router.core.internal.fleet;

import dev.waystation.router.core.internal.port.Directory.FleetRouter;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;

/** Chooses the router for a new session, from those that have room. No choice means this one. */
final class Placement {
    private static final int MAX_SUCCESSORS = 3;

    private Placement() {}

    /**
     * This router if it is about as light as any, which saves the player a connection. Otherwise any light one: the loads are
     * a second old, so always taking the lightest would swamp it.
     */
    static Optional<FleetRouter> forHost(
            List<FleetRouter> routers, int ownPlayers, boolean ownRoom, RandomGenerator random) {
        List<FleetRouter> others =
                routers.stream().filter(router -> !router.self()).toList();
        long least = leastPlayers(others);
        long bound = least + least / 8 + 2;
        if (others.isEmpty() || (ownRoom && ownPlayers <= bound)) {
            return Optional.empty();
        }
        List<FleetRouter> light = upTo(bound, others);
        return Optional.of(light.get(random.nextInt(light.size())));
    }

    /**
     * The same router whoever is asked, so that players who want the same game at the same moment meet there. The bound is
     * wide, so that routers whose figures differ a little still agree.
     */
    static Optional<FleetRouter> forMatch(List<FleetRouter> routers, Set<String> terms) {
        long least = leastPlayers(routers);
        return upTo(least + least / 2 + 32, routers).stream()
                .max(Comparator.comparingLong(router -> affinity(router, terms.hashCode())))
                .filter(router -> !router.self());
    }

    /** Each session has an order of its own, so that those of one router spread over the others. */
    static List<FleetRouter> forMove(List<FleetRouter> others, int session) {
        return others.stream()
                .sorted(Comparator.comparingLong(router -> affinity(router, session)))
                .limit(MAX_SUCCESSORS)
                .toList();
    }

    private static long leastPlayers(List<FleetRouter> routers) {
        return routers.stream().mapToInt(FleetRouter::players).min().orElse(0);
    }

    private static List<FleetRouter> upTo(long players, List<FleetRouter> routers) {
        return routers.stream().filter(router -> router.players() <= players).toList();
    }

    /** Rendezvous hashing, mixed as in SplitMix64: a router that comes or goes moves only its own share. */
    private static long affinity(FleetRouter router, int key) {
        long bits = ((long) router.addresses().get(0).hashCode() << Integer.SIZE) + key;
        bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 31);
    }
}
