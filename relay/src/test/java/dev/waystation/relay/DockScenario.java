package dev.waystation.relay;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.DockSnapshot.Parked;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.hub.InMemoryStorage;
import dev.waystation.relay.hub.LedgerStorage;
import dev.waystation.relay.internal.custody.Custody;
import dev.waystation.relay.internal.dock.DockMode;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** Plays the steps of a recorded dock scenario against a hub and an agent per player. */
final class DockScenario {
    final Map<String, ToyWorld> worlds = new TreeMap<>();
    final Map<String, DockAgent> online = new TreeMap<>();
    final Map<String, Optional<Ride>> riding = new HashMap<>();
    final List<Chip> chips = new ArrayList<>();
    final Instant start;
    final Venue venue;

    private final Map<String, RelayLink> links = new HashMap<>();
    private final Map<String, String> handles;
    private final Random moveIds = new Random(1);
    private DockMode mode = DockMode.BY_HAND;
    private InMemoryStorage storage = new InMemoryStorage();

    /** The line names its players by their owners, whose handles are given. */
    DockScenario(JsonNode line, Map<String, String> handles, Venue venue) throws IOException {
        this.handles = handles;
        this.venue = venue;
        start = Oracle.time(line.get("t0"));
        venue.open(storage);
        for (Map.Entry<String, JsonNode> player : line.get("start").properties()) {
            JsonNode state = player.getValue();
            ToyWorld world = new ToyWorld(
                    timeAt(state.get("t")),
                    Oracle.list(
                                    state.path("crafts"),
                                    craft -> ToyCraft.of(
                                                    Oracle.id(craft.get("id")),
                                                    motion(craft),
                                                    Oracle.strings(craft.get("parts")))
                                            .withBurning(craft.path("burning").asBoolean()))
                            .toArray(ToyCraft[]::new));
            world.bodies.put("earth", new Body(line.get("mu").asDouble(), Vec3.ZERO));
            world.massOf = part -> line.get("mass").get(part).asDouble();
            world.active = Oracle.id(state.get("active"));
            world.checkpoint(new byte[0]);
            worlds.put(player.getKey(), world);
            connect(player.getKey());
        }
    }

    Instant timeAt(JsonNode seconds) {
        return start.plusMillis(Math.round(seconds.asDouble() * 1e3));
    }

    /** Returns the step's result, or nothing if it has none. */
    String play(JsonNode step) throws IOException {
        String as = step.path("as").asText();
        DockAgent agent = online.get(as);
        ToyWorld world = worlds.get(as);
        long craftId = Oracle.id(step.path("craft_id"));
        String op = step.get("op").asText();
        CompletableFuture<Optional<Refusal>> outcome = null;
        switch (op) {
            case "claim" ->
                outcome = agent.claim(craftId, step.get("guest").asText(), Oracle.id(step.get("guest_craft_id")));
            case "undock" -> outcome = agent.requestUndock(craftId);
            case "transfer" -> outcome = agent.requestTransfer(0);
            case "release" -> outcome = agent.requestRelease(0);
            case "reclaim" -> outcome = agent.reclaim(0);
            case "reclaim_undone" -> {
                Optional<DockSnapshot> before = venue.ledger().reclaimTarget(as);
                outcome = agent.reclaim(0);
                if (before.isPresent()) {
                    assertThat(venue.ledger().restoreRecord(before.get())).isTrue();
                }
            }
            case "reconcile" -> {
                for (int i = 0; i < step.path("times").asInt(1); i++) {
                    online.keySet().forEach(this::report);
                    chips.addAll(agent.reconcile());
                    riding.put(as, agent.riding());
                }
            }
            case "offline" -> disconnect(as);
            case "online" -> connect(as);
            case "advance" ->
                Oracle.strings(step.get("players"))
                        .forEach(player ->
                                worlds.get(player).coast(step.get("seconds").asDouble()));
            case "place" -> world.change(craftId, craft -> craft.with(motion(step)));
            case "vanish" -> world.remove(craftId);
            case "burn" ->
                world.change(craftId, craft -> craft.withBurning(step.path("on").asBoolean()));
            case "local_dock" -> dockLocally(agent, world, craftId, Oracle.id(step.get("other_id")));
            case "restart" -> restart(dock -> dock);
            case "restart_identity" -> restart(dock -> DockSnapshot.of(dock.record()));
            case "restart_phase" ->
                restart(dock -> inPhase(dock, step.get("phase").asInt()));
            case "restart_bad_payload" -> restart(DockScenario::unreadable);
            case "save" -> save(as);
            case "crash" -> {
                links.values().forEach(RelayLink::close);
                venue.open(storage);
                worlds.values().forEach(crashed -> crashed.load(crashed.save));
                List<String> players = List.copyOf(online.keySet());
                online.clear();
                players.forEach(this::connect);
            }
            default -> throw new AssertionError("unknown op " + op);
        }
        return outcome == null
                ? ""
                : outcome.getNow(null)
                        .map(refusal -> Oracle.word(refusal.cause()))
                        .orElse("ok");
    }

    void connect(String player) {
        if (!online.containsKey(player)) {
            links.put(player, venue.connect(player));
            Custody<?> custody = new Custody<>(
                    worlds.get(player),
                    links.get(player),
                    handles.get(player),
                    RelaySettings.DEFAULTS.tuning,
                    moveIds::nextLong,
                    false);
            online.put(player, new DockAgent(custody, RelaySettings.DEFAULTS, mode));
        }
    }

    /** Goes on with the agents that the per-tick call uses. */
    void switchToPerTick() throws IOException {
        mode = DockMode.PER_TICK;
        for (String player : List.copyOf(online.keySet())) {
            disconnect(player);
            connect(player);
        }
    }

    private void disconnect(String player) throws IOException {
        if (online.containsKey(player)) {
            report(player);
            online.remove(player).checkpoint();
            links.get(player).close();
        }
    }

    private void save(String player) throws IOException {
        if (online.containsKey(player)) {
            online.get(player).checkpoint();
        }
    }

    private void report(String player) {
        ToyWorld world = worlds.get(player);
        links.get(player).send(new PlayerMessage.Report(CraftReport.of(player, world.now(), world.crafts())));
    }

    private static void dockLocally(DockAgent agent, ToyWorld world, long craftId, long otherId) {
        if (agent.isShared(craftId)) {
            assertThat(agent.attach(craftId, otherId)).isTrue();
        } else {
            world.fuse(craftId, world.find(otherId).orElseThrow(), null);
            world.remove(otherId);
        }
        world.active = craftId;
    }

    /** The docks reach the new hub through {@code seedFull} alone. */
    private void restart(UnaryOperator<DockSnapshot> onTheWay) throws IOException {
        List<DockSnapshot> docks =
                venue.ledger().fullRecords().stream().map(onTheWay).toList();
        LedgerStorage.Entry old = storage.load();
        storage = new InMemoryStorage();
        storage.commit(new LedgerStorage.Entry(0, old.lastDockId(), null, List.of(), List.of(), old.accounts()));
        venue.open(storage);
        venue.ledger().seedFull(docks);
        for (DockAgent agent : online.values()) {
            agent.transferRefusal(0).join(); // Any call makes the agent greet the new hub.
        }
    }

    static DockSnapshot inPhase(DockSnapshot dock, int phase) {
        DockRecord old = dock.record();
        return new DockSnapshot(
                new DockRecord(old.id(), old.owner(), old.guest(), old.stackId(), new DockPhase(phase), old.epoch()),
                dock.flags(),
                dock.parked(),
                dock.stackCopy(),
                dock.partedAt());
    }

    static DockSnapshot unreadable(DockSnapshot dock) {
        Parked parked = dock.parked();
        return parked == null
                ? dock
                : new DockSnapshot(
                        dock.record(),
                        dock.flags(),
                        new Parked(parked.leg(), ToyCraft.fromTheFuture(parked.cargo())),
                        dock.stackCopy(),
                        dock.partedAt());
    }

    private static Motion motion(JsonNode node) {
        return new Motion(Oracle.vec(node.get("r")), Oracle.vec(node.get("v")));
    }
}
