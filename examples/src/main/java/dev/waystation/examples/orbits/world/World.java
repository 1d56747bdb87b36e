package dev.waystation.examples.orbits.world;

import dev.waystation.examples.orbits.world.Craft.Part;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.Body;
import dev.waystation.relay.DockWorld;
import dev.waystation.relay.Motion;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One player's world, with all three levels of the relay's port. The first craft of the fleet is the one being flown. */
public final class World implements DockWorld<Craft> {
    private static final Body PLANET = new Body(Planet.MU, Vec3.ZERO);
    private static final double PARKING_ALTITUDE = 300e3;
    /** Keeps a step too short to carry a craft through the floor and out again. */
    private static final double UNSAFE_ORBIT_WARP = 500;

    public final Cockpit cockpit = new Cockpit();

    private final Save.Keeper saves;
    private final GameBytes loadedRelayState;
    private final List<Craft> fleet;
    private Instant time;

    public World(Save loaded, Save.Keeper saves) {
        this.saves = saves;
        this.loadedRelayState = loaded.relayState();
        this.fleet = new ArrayList<>(loaded.fleet());
        this.time = loaded.time();
    }

    /** Empty while the player's ship rides in another world. */
    public Optional<Craft> flown() {
        return fleet.stream().findFirst();
    }

    /** Burns and coasts. Returns whether a craft had to be towed back to a parking orbit. */
    public boolean step(double seconds) {
        time = time.plusNanos(Math.round(seconds * 1e9));
        boolean towed = false;
        for (int slot = 0; slot < fleet.size(); slot++) {
            Motion from = fleet.get(slot).motion();
            Vec3 kick = slot == 0 ? cockpit.burn.deliveredIn(seconds) : Vec3.ZERO;
            Motion to = Planet.coast(new Motion(from.r(), from.v().plus(kick)), seconds);
            if (to.r().length() < Planet.FLOOR || to.r().length() > Planet.CEILING) {
                to = Planet.circling(
                        PARKING_ALTITUDE, Math.atan2(to.r().y(), to.r().x()));
                towed = true;
            }
            fleet.set(slot, fleet.get(slot).with(to));
        }
        return towed;
    }

    // GhostWorld: to see and be seen.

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
        return Planet.SYSTEM;
    }

    @Override
    public @Nullable Body body(String id) {
        return id.equals(Planet.NAME) ? PLANET : null;
    }

    @Override
    public List<CraftState> crafts() {
        return fleet.stream().map(this::stateOf).toList();
    }

    // WarpWorld: to share a clock.

    @Override
    public double selectedWarp() {
        return cockpit.selectedWarp;
    }

    @Override
    public void selectWarp(double rate) {
        cockpit.selectedWarp = rate;
    }

    @Override
    public boolean paused() {
        return cockpit.paused;
    }

    @Override
    public void unpause() {
        cockpit.paused = false;
    }

    @Override
    public boolean thrusting() {
        return cockpit.burn.isLit();
    }

    @Override
    public boolean thrustingByHand() {
        return thrusting() && cockpit.burn.byHand();
    }

    @Override
    public boolean acceptsCoupling(String owner) {
        return !cockpit.blocked.contains(owner);
    }

    @Override
    public double warpLimit() {
        boolean safe = fleet.stream().allMatch(craft -> Orbit.of(craft.motion()).periapsis() > Planet.FLOOR);
        return safe ? cockpit.warpLimit : Math.min(cockpit.warpLimit, UNSAFE_ORBIT_WARP);
    }

    // DockWorld: to dock.

    @Override
    public Optional<Craft> find(long id) {
        return fleet.stream().filter(craft -> craft.id() == id).findFirst();
    }

    @Override
    public void remove(long id) {
        fleet.removeIf(craft -> craft.id() == id);
    }

    @Override
    public long adopt(Craft craft) {
        long id = craft.id();
        while (id == 0 || find(id).isPresent()) {
            id++;
        }
        fleet.add(0, new Craft(id, craft.motion(), craft.parts()));
        return id;
    }

    @Override
    public boolean fuse(long dockerId, Craft craft, @Nullable String guest) {
        Craft docker = find(dockerId).orElse(null);
        if (docker == null || docker.parts().size() + craft.parts().size() > Craft.MAX_PARTS) {
            return false;
        }
        List<Part> parts = new ArrayList<>(docker.parts());
        craft.parts().forEach(part -> parts.add(part.taggedWith(guest == null ? "" : guest)));
        fleet.set(fleet.indexOf(docker), docker.with(parts));
        return true;
    }

    @Override
    public Optional<Craft> split(long stackId, String guest, long craftId) {
        Craft stack = find(stackId).orElseThrow();
        List<Part> leaving = new ArrayList<>();
        List<Part> staying = new ArrayList<>();
        for (Part part : stack.parts()) {
            if (part.guest().equals(guest)) {
                leaving.add(part.taggedWith(""));
            } else {
                staying.add(part);
            }
        }
        if (leaving.isEmpty() || staying.isEmpty()) {
            return Optional.empty();
        }
        fleet.set(fleet.indexOf(stack), stack.with(staying));
        return Optional.of(new Craft(craftId, stack.motion(), leaving));
    }

    @Override
    public Craft retag(Craft stack, String from, String to) {
        Map<String, String> swap = Map.of("", from, to, "");
        return stack.with(stack.parts().stream()
                .map(part -> part.taggedWith(swap.getOrDefault(part.guest(), part.guest())))
                .toList());
    }

    @Override
    public boolean midBurn(Craft stack) {
        return thrusting() && stack.id() == activeCraftId();
    }

    @Override
    public CraftState stateOf(Craft craft) {
        Motion motion = craft.motion();
        return CraftState.flying(craft.id(), craft.name(), Planet.SYSTEM, Planet.NAME, motion.r(), motion.v());
    }

    @Override
    public Craft moved(Craft craft, Motion motion) {
        return craft.with(motion);
    }

    @Override
    public Craft safe(Craft craft) {
        return craft; // The throttle is in the cockpit, so none travels with a craft.
    }

    @Override
    public void target(String owner, long craftId) {
        cockpit.target = owner;
    }

    @Override
    public byte[] encode(Craft craft) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            craft.write(new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    @Override
    public Craft decode(byte[] bytes) throws IOException {
        return Craft.read(new DataInputStream(new ByteArrayInputStream(bytes)));
    }

    @Override
    public void checkpoint(byte[] relayState) throws IOException {
        saves.keep(new Save(time, fleet, GameBytes.of(relayState)));
    }

    @Override
    public byte[] savedRelayState() {
        return loadedRelayState.toArray();
    }
}
