package dev.waystation.router.testkit.simulation;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every seat of one run, and how often the run got into each situation. */
final class Ledger {
    final Map<Situation, Long> situations = new EnumMap<>(Situation.class);

    private final Map<String, Seat> seats = new LinkedHashMap<>();
    private final List<Seat> open = new ArrayList<>();

    Seat newSeat(String machine, boolean stock) {
        return add(new Seat(this, machine + "." + seats.size(), stock));
    }

    Seat nextLife(Seat crashed) {
        return add(new Seat(crashed));
    }

    void note(Situation situation) {
        situations.merge(situation, 1L, Long::sum);
    }

    private Seat add(Seat seat) {
        seats.put(seat.toString(), seat);
        open.removeIf(other -> other.closedAs != null);
        open.add(seat);
        return seat;
    }

    Seat seat(String name) {
        Seat seat = seats.get(name);
        if (seat == null) {
            throw new AssertionError("nobody is called " + name);
        }
        return seat;
    }

    List<Seat> all() {
        return List.copyOf(seats.values());
    }

    List<Seat> seated() {
        return open.stream().filter(Seat::isSeated).toList();
    }

    List<Seat> seatedIn(int session) {
        return open.stream()
                .filter(seat -> seat.isSeated() && seat.session == session)
                .toList();
    }
}
