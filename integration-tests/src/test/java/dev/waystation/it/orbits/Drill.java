package dev.waystation.it.orbits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.waystation.cli.Waystation;
import dev.waystation.examples.orbits.save.SaveFile;
import dev.waystation.examples.orbits.world.Craft;
import dev.waystation.examples.orbits.world.Craft.Part;
import dev.waystation.examples.orbits.world.Planet;
import dev.waystation.examples.orbits.world.Save;
import dev.waystation.it.orbits.Census.Holding;
import dev.waystation.it.orbits.DrillPilot.Task;
import dev.waystation.it.support.Log;
import dev.waystation.it.support.Patience;
import dev.waystation.it.support.Program;
import dev.waystation.it.support.Project;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.DockSnapshot.Flag;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.relay.transport.Identity;
import dev.waystation.relay.transport.sql.SqlStorage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.groups.Tuple;

/** {@code waystation relay} and two drill pilots, each in a process of its own, with their files in one folder. */
final class Drill {
    private static final List<String> EVERY_KIND = List.of(
            "OFFER", "FUSE", "HAND_OVER", "TAKE_STACK", "RECLAIM", "DROP_STALE", "RELEASE", "UNDOCK", "TAKE_HOME");

    final Log log = new Log();
    final Program hub;
    Program ada;
    Program ben;

    private final Path folder;
    private final Path world;
    private final List<String> javaOptions;
    private final List<Tuple> partsAndOwners = new ArrayList<>();

    Drill(Path folder) {
        this(folder, Project.CLASS_PATH);
    }

    Drill(Path folder, String hubClassPath) {
        this.folder = folder;
        this.world = folder.resolve("world.db");
        // A process that is killed leaves its native libraries behind.
        this.javaOptions = List.of("-Djava.io.tmpdir=" + folder);
        this.hub = new Program(
                "hub",
                log,
                hubClassPath,
                javaOptions,
                Waystation.class,
                "relay",
                "--game",
                DrillPilot.GAME,
                "--world",
                world,
                "--host",
                "127.0.0.1",
                "--port",
                "0",
                "--grace",
                "0");
    }

    void start() throws IOException, InterruptedException {
        start(Project.CLASS_PATH);
    }

    void start(String bensClassPath) throws IOException, InterruptedException {
        hub.start();
        String invite = log.awaitLine(0, "hub: Invite: ");
        // Each ship has the id of the other's satellite, so a stack must take a new id when it changes worlds.
        ada = pilot("ada", 1, 2, invite, Project.CLASS_PATH).start();
        ben = pilot("ben", 2, 1, invite, bensClassPath).start();
    }

    private Program pilot(String name, int shipId, int satelliteId, String invite, String classPath)
            throws IOException {
        List<Craft> fleet = List.of(
                new Craft(
                        shipId,
                        Planet.circling(400e3, shipId * 2e-4),
                        List.of(new Part(name + " tank", ""), new Part(name + DrillPilot.SHIP, ""))),
                new Craft(
                        satelliteId, Planet.circling(900e3, satelliteId), List.of(new Part(name + " satellite", ""))));
        try (SaveFile file = SaveFile.open(folder.resolve(name + ".save"))) {
            file.keep(new Save(Save.DAWN, fleet, GameBytes.EMPTY));
        }
        String owner = ownerOf(name);
        fleet.forEach(craft -> craft.parts().forEach(part -> partsAndOwners.add(tuple(part.name(), owner))));
        return new Program(name, log, classPath, javaOptions, DrillPilot.class, name, folder, invite);
    }

    String ownerOf(String name) throws IOException {
        return Identity.loadOrCreate(folder.resolve(name + ".key")).owner();
    }

    Save saveOf(String name) throws IOException {
        return SaveFile.read(folder.resolve(name + ".save")).orElseThrow();
    }

    /** Returns once the pilots have taken the task up, for which they must be in touch with the hub. */
    void set(Task task, Program... pilots) throws IOException, InterruptedException {
        int place = log.end();
        for (Program pilot : pilots) {
            pilot.tell(task.name());
        }
        for (Program pilot : pilots) {
            log.awaitLine(place, pilot.name + ": turns to " + task);
        }
    }

    void awaitEveryKindOfMove() throws InterruptedException {
        log.await(
                log.end(),
                "every kind of move",
                lines -> EVERY_KIND.stream()
                        .allMatch(kind -> lines.stream().anyMatch(line -> line.endsWith(": made " + kind))));
    }

    /** Stops the loop wherever it is, lets the moves that are under way finish, and returns the hub's docks. */
    List<DockSnapshot> settle() throws IOException, InterruptedException {
        set(Task.HOLD, ada, ben);
        Patience.await("the last moves")
                .untilAsserted(() -> assertThat(docks()).as("%s", log).allMatch(Drill::isAtRest));
        set(Task.SAVE, ada, ben);
        return docks();
    }

    /** As they are on disk, whether or not the hub runs. */
    List<DockSnapshot> docks() throws IOException {
        return SqlStorage.read(world).ledger().docks();
    }

    private static boolean isAtRest(DockSnapshot dock) {
        return dock.parked() == null
                && !dock.record().isIn(DockPhase.PENDING)
                && Stream.of(Flag.UNDOCK_ASK, Flag.RELEASE_ASK, Flag.TRANSFER_ASK)
                        .noneMatch(dock::has);
    }

    /** Asserts that each part is in exactly one place and still belongs to its pilot, and returns where. */
    List<Holding> assertOneHolderEach(List<DockSnapshot> docks) throws IOException {
        Map<String, Save> saves = new HashMap<>();
        for (String name : List.of("ada", "ben")) {
            saves.put(ownerOf(name), saveOf(name));
        }
        List<Holding> holdings = Census.of(saves, docks);
        assertThat(holdings)
                .as("%s%n%s%n%s", holdings, docks, log)
                .extracting(Holding::part, Holding::owner)
                .containsExactlyInAnyOrderElementsOf(partsAndOwners);
        return holdings;
    }

    void discard() {
        Stream.of(ada, ben, hub).filter(program -> program != null).forEach(Program::discard);
    }
}
