package dev.waystation.router.testkit.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.SharedMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the shared maps must hold, worked out from what the players meant to write, in the order that a witness saw. */
final class StoreModel {
    /** A value, and the id of its owner or 0. */
    record Cell(String value, int owner) {}

    /** One step of a transaction. With no value it removes. */
    record Write(String key, @Nullable String value, SharedMap.@Nullable WhenOwnerLeaves fate) {}

    /** The expected values are those that the writer saw, with "" for an absent key. */
    record Intent(int writer, Map<String, String> expected, List<Write> writes) {}

    private static final Cell ABSENT = new Cell("", 0);

    /** For each transaction that took effect, the state after it and after each departure before the next. */
    final Map<String, List<Map<String, Cell>>> states = new HashMap<>();

    private final Map<String, Cell> cells = new TreeMap<>();
    private final Set<String> outlasting = new HashSet<>();
    private String latest = "";

    StoreModel() {
        note();
    }

    void commit(String id, Intent intent) {
        assertThat(states.containsKey(id))
                .as("whether %s has taken effect before", id)
                .isFalse();
        intent.expected.forEach((key, value) -> assertThat(cells.getOrDefault(key, ABSENT).value)
                .as("a condition of %s", id)
                .isEqualTo(value));
        for (Write write : intent.writes) {
            int owner = cells.getOrDefault(write.key, ABSENT).owner;
            assertThat(owner).as("the owner of what %s writes", id).isIn(0, intent.writer);
            if (write.value == null) {
                cells.remove(write.key);
            } else {
                cells.put(write.key, new Cell(write.value, write.fate == null ? owner : intent.writer));
            }
            if (write.fate == SharedMap.WhenOwnerLeaves.FREE) {
                outlasting.add(write.key);
            } else if (write.fate != null) {
                outlasting.remove(write.key);
            }
        }
        latest = id;
        note();
    }

    void leave(int member) {
        cells.entrySet().removeIf(cell -> cell.getValue().owner == member && !outlasting.contains(cell.getKey()));
        cells.replaceAll((key, cell) -> cell.owner == member ? new Cell(cell.value, 0) : cell);
        note();
    }

    private void note() {
        states.computeIfAbsent(latest, id -> new ArrayList<>()).add(Map.copyOf(cells));
    }
}
