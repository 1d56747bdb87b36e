package dev.waystation.relay;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Who shares the viewer's clock this tick.
 *
 * @param coupledOwners handles by owner, in peer order; the next tick's input
 * @param clampedBy the owners whose rates count toward {@code minWarp}
 * @param partners handles, as are {@code newlyCoupled} and {@code released}
 * @param minWarp the lowest rate among them; 0 for no clamp
 */
public record CoWarp(
        Map<String, String> coupledOwners,
        List<String> clampedBy,
        List<String> partners,
        double minWarp,
        List<String> newlyCoupled,
        List<String> released) {
    public static final CoWarp NONE = new CoWarp(Map.of(), List.of(), List.of(), 0, List.of(), List.of());

    public CoWarp {
        coupledOwners = Collections.unmodifiableMap(new LinkedHashMap<>(coupledOwners));
        clampedBy = List.copyOf(clampedBy);
        partners = List.copyOf(partners);
        newlyCoupled = List.copyOf(newlyCoupled);
        released = List.copyOf(released);
    }

    public boolean coupled() {
        return !partners.isEmpty();
    }

    /** Binds a rider to the clock of the stack's owner, unless that has stopped. */
    public CoWarp withDockCoupling(Ride riding) {
        if (riding.effWarp() <= 0) {
            return this;
        }
        double rate = minWarp > 0 ? Math.min(minWarp, riding.effWarp()) : riding.effWarp();
        return new CoWarp(
                coupledOwners,
                including(clampedBy, riding.owner()),
                including(partners, riding.handle()),
                rate,
                newlyCoupled,
                released);
    }

    private static List<String> including(List<String> list, String entry) {
        return list.contains(entry)
                ? list
                : Stream.concat(list.stream(), Stream.of(entry)).toList();
    }
}
