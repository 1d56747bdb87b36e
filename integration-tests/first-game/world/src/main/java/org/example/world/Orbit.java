package org.example.world;

import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.Body;
import dev.waystation.relay.GhostWorld;
import java.time.Instant;
import java.util.List;

/** One player's world, which is a craft around the Earth. */
final class Orbit implements GhostWorld {
    private final String craft;
    private Instant time = Instant.parse("2000-01-01T12:00:00Z");

    Orbit(String craft) {
        this.craft = craft;
    }

    @Override
    public Instant now() {
        return time;
    }

    @Override
    public void startAt(Instant frontier) {
        time = frontier;
    }

    @Override
    public String system() {
        return "Sol";
    }

    @Override
    public Body body(String id) {
        return id.equals("earth") ? new Body(3.986e14, Vec3.ZERO) : null;
    }

    @Override
    public List<CraftState> crafts() {
        return List.of(CraftState.flying(1, craft, "Sol", "earth", new Vec3(7e6, 0, 0), new Vec3(0, 7546, 0)));
    }
}
