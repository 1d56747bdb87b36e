package dev.waystation.examples.orbits;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waystation.examples.orbits.flight.Flight;
import dev.waystation.examples.orbits.flight.Pilot;
import dev.waystation.examples.orbits.flight.Scene;
import dev.waystation.examples.orbits.save.SaveFile;
import dev.waystation.examples.orbits.world.Save;
import dev.waystation.examples.orbits.world.World;
import dev.waystation.relay.RelayLink;
import dev.waystation.relay.transport.Identity;
import dev.waystation.relay.transport.NetworkLink;
import java.io.Closeable;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** A flight with its key, its save and its link. */
final class Player implements Closeable {
    private static final Duration FAREWELL = Duration.ofSeconds(2);

    private final SaveFile saves;
    private final RelayLink link;
    private final Flight flight;

    private Player(SaveFile saves, RelayLink link, Flight flight) {
        this.saves = saves;
        this.link = link;
        this.flight = flight;
    }

    /** Takes the save before it makes the link, so that a game which cannot start does not log out one that is running. */
    static Player join(Venue venue, Path keys, String handle, Pilot pilot, boolean afresh) throws IOException {
        String fileName = URLEncoder.encode(handle, UTF_8).replace("*", "%2A");
        SaveFile saves = SaveFile.open(venue.saves().resolve(fileName + ".save"));
        try {
            if (afresh) {
                saves.setAside();
            }
            World world = new World(saves.load().orElseGet(() -> Save.newGame(handle)), saves);
            RelayLink link = venue.links().apply(Identity.loadOrCreate(keys.resolve(fileName + ".key")));
            return new Player(
                    saves,
                    link,
                    afresh ? Flight.afresh(world, link, handle, pilot) : new Flight(world, link, handle, pilot));
        } catch (IOException | RuntimeException e) {
            saves.close();
            throw e;
        }
    }

    Scene tick(long nowNanos) {
        return flight.tick(nowNanos);
    }

    /** Why the hub is out of reach, if it is. */
    Optional<String> problem() {
        return link instanceof NetworkLink network && !network.isConnected() ? network.problem() : Optional.empty();
    }

    @Override
    public void close() throws IOException {
        try (saves) {
            flight.close();
            if (link instanceof NetworkLink network) {
                network.awaitClosed(FAREWELL);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
