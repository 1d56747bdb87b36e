package dev.waystation.relay.internal.dock;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.relay.Chip;
import dev.waystation.relay.Ghost;
import dev.waystation.relay.internal.custody.Custody;
import dev.waystation.relay.internal.custody.CustodyState;
import dev.waystation.relay.internal.custody.CustodyState.Pair;
import dev.waystation.relay.internal.ghost.Peers;
import dev.waystation.relay.internal.orbit.SimTime;
import dev.waystation.relay.internal.settings.Tuning;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a craft that has just come home from docking with whatever is on the same spot, such as another guest of the same
 * stack. A ghost that is already near when it is first seen did not fly there, so the two must part before they may dock.
 */
final class ArrivalLatches {
    private static final int MAX_LATCHES = 256;

    private final Custody<?> custody;
    private final CustodyState state;
    private final Tuning settings;
    private Set<Pair> seen = Set.of();

    ArrivalLatches(Custody<?> custody, Tuning settings) {
        this.custody = custody;
        this.state = custody.state;
        this.settings = settings;
    }

    boolean holds(long craftId, String owner, long ownersCraftId) {
        return state.latches.contains(new Pair(craftId, owner, ownersCraftId));
    }

    void update(List<Ghost> ghosts) {
        if (state.arrivals.isEmpty() && state.latches.isEmpty()) {
            seen = Set.of();
            return;
        }
        Map<Long, CraftState> fleet = new HashMap<>();
        custody.world.crafts().forEach(craft -> fleet.put(craft.id(), craft));
        state.arrivals
                .entrySet()
                .removeIf(arrival -> !fleet.containsKey(arrival.getKey().craftId())
                        || SimTime.secondsBetween(arrival.getValue(), custody.world.now()) > settings.latchSeconds);
        state.latches.removeIf(pair -> hasParted(pair, fleet.get(pair.craftId()), ghosts));

        Set<Pair> inSight = new HashSet<>();
        for (Pair arrival : state.arrivals.keySet()) {
            CraftState craft = Objects.requireNonNull(fleet.get(arrival.craftId()));
            for (Ghost ghost : ghosts) {
                Pair pair = new Pair(craft.id(), ghost.owner(), ghost.craft().id());
                inSight.add(pair);
                // The stack that it left is the hub's to latch.
                if (!pair.equals(arrival)
                        && !seen.contains(pair)
                        && Peers.isWithin(settings.latchRange, craft, ghost)) {
                    latch(pair, ghost);
                }
            }
        }
        seen = inSight;
    }

    private void latch(Pair pair, Ghost ghost) {
        if (state.latches.size() < MAX_LATCHES && state.latches.add(pair)) {
            custody.raise(new Chip(
                    Chip.Kind.LATCHED,
                    ghost.handle(),
                    "Move more than " + Math.round(settings.latchRange) + " m away before docking."));
        }
    }

    private boolean hasParted(Pair pair, @Nullable CraftState mine, List<Ghost> ghosts) {
        CraftReport theirs = custody.session.others.report(pair.owner());
        return mine == null
                || (theirs != null && theirs.crafts().stream().noneMatch(craft -> craft.id() == pair.ownersCraftId()))
                || ghosts.stream()
                        .anyMatch(ghost -> ghost.owner().equals(pair.owner())
                                && ghost.craft().id() == pair.ownersCraftId()
                                && !Peers.isWithin(settings.latchRange, mine, ghost));
    }
}
