package dev.waystation.it.orbits;

import dev.waystation.examples.orbits.world.Craft;
import dev.waystation.examples.orbits.world.Save;
import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.DockSnapshot;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Every part that is on disk anywhere, once for each place where it is. No move may be under way. */
final class Census {
    static final String HUB = "the hub";

    /** The holder has the part in their save, or is the hub. The owner is who it would go home to. */
    record Holding(String part, String owner, String holder) {}

    private Census() {}

    /** The saves are by owner. */
    static List<Holding> of(Map<String, Save> saves, List<DockSnapshot> docks) throws IOException {
        List<Holding> holdings = new ArrayList<>();
        saves.forEach((player, save) -> save.fleet().forEach(craft -> holdings.addAll(partsOf(craft, player, player))));
        for (DockSnapshot dock : docks) {
            DockSnapshot.Parked parked = dock.parked();
            if (parked != null) {
                // What leaves a stack has lost its tags.
                String untagged = parked.leg() == DockSnapshot.Leg.HOME
                        ? dock.record().guest().player()
                        : parked.cargo().packedBy();
                holdings.addAll(partsOf(craftIn(parked.cargo()), untagged, HUB));
            }
        }
        return holdings;
    }

    static Craft craftIn(Cargo cargo) throws IOException {
        return Craft.read(
                new DataInputStream(new ByteArrayInputStream(cargo.craft().toArray())));
    }

    private static List<Holding> partsOf(Craft craft, String untagged, String holder) {
        return craft.parts().stream()
                .map(part -> new Holding(part.name(), part.guest().isEmpty() ? untagged : part.guest(), holder))
                .toList();
    }
}
