package dev.waystation.examples.orbits.world;

import dev.waystation.examples.orbits.world.Craft.Part;
import dev.waystation.protocol.relay.GameBytes;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A world at rest.
 *
 * @param relayState the relay's own bytes, which must never be parted from the fleet that they were saved with
 */
public record Save(Instant time, List<Craft> fleet, GameBytes relayState) {
    public static final Instant DAWN = Instant.parse("2000-01-01T00:00:00Z");

    private static final List<String> SHIPS = List.of(
            "Kestrel Wren Petrel Heron Swift Plover Merlin Tern Osprey Lark Curlew Avocet Finch Ibis Kite Raven Swallow Jay"
                    .split(" "));

    /** Where saves go. */
    public interface Keeper {
        /** Replaces the last save in one atomic step, and returns only once the new one is on disk. */
        void keep(Save save) throws IOException;
    }

    public Save {
        fleet = List.copyOf(fleet);
    }

    /** One ship, whose name and orbit follow from the pilot's name. */
    public static Save newGame(String pilot) {
        SplittableRandom random = new SplittableRandom(pilot.hashCode());
        Part ship = new Part(SHIPS.get(random.nextInt(SHIPS.size())), "");
        Craft craft = new Craft(
                1, Planet.circling(random.nextDouble(250e3, 800e3), random.nextDouble(2 * Math.PI)), List.of(ship));
        return new Save(DAWN, List.of(craft), GameBytes.EMPTY);
    }
}
