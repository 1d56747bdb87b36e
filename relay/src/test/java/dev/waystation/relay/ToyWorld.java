package dev.waystation.relay;

import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.ToyCraft.Part;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A whole game behind the port, whose save file is a field. */
class ToyWorld implements DockWorld<ToyCraft> {
    static final double EARTH_MU = 3.986e14;

    @SuppressWarnings("ArrayRecordComponent") // Saves are never compared, and the port speaks in arrays.
    record Save(Instant time, List<ToyCraft> fleet, long active, long highestId, byte[] relayState) {}

    final Map<String, Body> bodies = new HashMap<>(Map.of("earth", new Body(EARTH_MU, Vec3.ZERO)));
    final List<ToyCraft> fleet = new ArrayList<>();
    final List<String> targeted = new ArrayList<>();
    final Map<Long, String> targetByCraft = new HashMap<>();
    final List<Long> safed = new ArrayList<>();
    Function<String, Double> massOf = part -> 1.0;
    Optional<Encounter> nextApproach = Optional.empty();
    String system = "Sol";
    Instant time;
    Save save;
    long active;
    long highestId;
    double selectedWarp = 1;
    boolean paused;
    boolean thrusting;
    boolean crashed;
    boolean readsTheFuture;
    boolean refusesDocks;
    boolean refusesCoupling;
    boolean refusesToFuse;
    boolean refusesToSplit;
    boolean diskFull;
    int saves;
    private boolean madeSafe;

    ToyWorld(Instant time, ToyCraft... crafts) {
        this.time = time;
        for (ToyCraft craft : crafts) {
            fleet.add(craft);
            highestId = Math.max(highestId, craft.id());
        }
        active = fleet.isEmpty() ? 0 : fleet.get(0).id();
        save = snapshot(new byte[0]);
    }

    void load(Save loaded) {
        save = loaded;
        time = loaded.time();
        fleet.clear();
        fleet.addAll(loaded.fleet());
        active = loaded.active();
        highestId = loaded.highestId();
    }

    void coast(double seconds) {
        time = time.plusNanos(Math.round(seconds * 1e9));
        fleet.replaceAll(craft -> craft.landed()
                ? craft
                : craft.with(Propagator.KEPLER.step(
                        craft.motion().r(),
                        craft.motion().v(),
                        body(craft.primary()).mu(),
                        seconds)));
    }

    void change(long id, UnaryOperator<ToyCraft> change) {
        fleet.replaceAll(craft -> craft.id() == id ? change.apply(craft) : craft);
    }

    List<String> labels() {
        return fleet.stream().flatMap(craft -> craft.labels().stream()).toList();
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
        return system;
    }

    @Override
    public Body body(String id) {
        return bodies.get(id);
    }

    @Override
    public List<CraftState> crafts() {
        return fleet.stream().map(this::stateOf).toList();
    }

    @Override
    public long activeCraftId() {
        return active;
    }

    @Override
    public double selectedWarp() {
        return selectedWarp;
    }

    @Override
    public void selectWarp(double rate) {
        selectedWarp = rate;
    }

    @Override
    public boolean paused() {
        return paused;
    }

    @Override
    public void unpause() {
        paused = false;
    }

    @Override
    public boolean thrusting() {
        return thrusting;
    }

    @Override
    public boolean acceptsCoupling(String owner) {
        return !refusesCoupling;
    }

    @Override
    public boolean crashed() {
        return crashed;
    }

    @Override
    public Optional<Encounter> nextApproach(List<Ghost> crafts, Instant after, Instant before) {
        return nextApproach;
    }

    @Override
    public Optional<ToyCraft> find(long id) {
        return fleet.stream().filter(craft -> craft.id() == id).findFirst();
    }

    @Override
    public void remove(long id) {
        int slot = find(id).map(fleet::indexOf).orElse(-1);
        if (slot >= 0) {
            fleet.remove(slot);
            if (active == id) {
                active = fleet.isEmpty()
                        ? 0
                        : fleet.get(Math.min(slot, fleet.size() - 1)).id();
            }
        }
    }

    @Override
    public long adopt(ToyCraft craft) {
        active = craft.id() != 0 && find(craft.id()).isEmpty() ? craft.id() : highestId + 1;
        highestId = Math.max(highestId, active);
        fleet.add(craft.with(active, craft.parts()));
        if (madeSafe) {
            safed.add(active);
            madeSafe = false;
        }
        return active;
    }

    @Override
    public boolean fuse(long dockerId, ToyCraft craft, String guest) {
        if (refusesToFuse) {
            return false;
        }
        change(dockerId, docker -> {
            double share = mass(craft) / (mass(craft) + mass(docker));
            Motion mean = new Motion(
                    docker.motion().r().times(1 - share).plus(craft.motion().r().times(share)),
                    docker.motion().v().times(1 - share).plus(craft.motion().v().times(share)));
            Stream<Part> added =
                    craft.parts().stream().map(part -> guest == null ? part : new Part(part.name(), guest));
            return docker.with(
                            dockerId,
                            Stream.concat(docker.parts().stream(), added).toList())
                    .with(mean);
        });
        return find(dockerId).isPresent();
    }

    private double mass(ToyCraft craft) {
        return craft.names().stream().mapToDouble(massOf::apply).sum();
    }

    @Override
    public Optional<ToyCraft> split(long stackId, String guest, long craftId) {
        ToyCraft stack = find(stackId).orElseThrow();
        List<Part> leaving = stack.parts().stream()
                .filter(part -> part.tag().equals(guest))
                .map(part -> new Part(part.name(), ""))
                .toList();
        List<Part> staying =
                stack.parts().stream().filter(part -> !part.tag().equals(guest)).toList();
        if (refusesToSplit || leaving.isEmpty() || staying.isEmpty()) {
            return Optional.empty();
        }
        change(stackId, craft -> craft.with(stackId, staying));
        return Optional.of(stack.with(craftId, leaving).withBurning(false));
    }

    @Override
    public boolean guestOnTop(ToyCraft stack, String guest) {
        return stack.parts().stream()
                .dropWhile(part -> !part.tag().equals(guest))
                .allMatch(part -> part.tag().equals(guest));
    }

    @Override
    public ToyCraft retag(ToyCraft stack, String from, String to) {
        Map<String, String> swap = Map.of("", from, to, "");
        return stack.with(
                stack.id(),
                stack.parts().stream()
                        .map(part -> new Part(part.name(), swap.getOrDefault(part.tag(), part.tag())))
                        .toList());
    }

    @Override
    public boolean midBurn(ToyCraft stack) {
        return stack.burning();
    }

    @Override
    public CraftState stateOf(ToyCraft craft) {
        return new CraftState(
                craft.id(),
                craft.parts().get(0).name(),
                "",
                system,
                craft.primary(),
                craft.motion().r(),
                craft.motion().v(),
                craft.landed(),
                GameBytes.EMPTY);
    }

    @Override
    public ToyCraft moved(ToyCraft craft, Motion motion) {
        return craft.with(motion);
    }

    @Override
    public ToyCraft safe(ToyCraft craft) {
        madeSafe = true;
        return craft.withBurning(false);
    }

    @Override
    public void target(String owner, long craftId) {
        targeted.add(owner + "/" + craftId);
        targetByCraft.put(active, owner + "/" + craftId);
    }

    @Override
    public boolean acceptsDock(String owner, long craftId) {
        return !refusesDocks;
    }

    @Override
    public byte[] encode(ToyCraft craft) {
        return craft.encode();
    }

    @Override
    public ToyCraft decode(byte[] bytes) throws IOException {
        if (ToyCraft.isFromTheFuture(bytes) && !readsTheFuture) {
            throw new IOException("made by a later version");
        }
        return ToyCraft.decode(bytes);
    }

    @Override
    public void checkpoint(byte[] relayState) throws IOException {
        if (diskFull) {
            throw new IOException("disk full");
        }
        save = snapshot(relayState);
        saves++;
    }

    final Save snapshot(byte[] relayState) {
        return new Save(time, List.copyOf(fleet), active, highestId, relayState);
    }

    @Override
    public byte[] savedRelayState() {
        return save.relayState();
    }
}
