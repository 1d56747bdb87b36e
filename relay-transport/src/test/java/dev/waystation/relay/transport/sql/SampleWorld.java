package dev.waystation.relay.transport.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockRecord.Party;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.DockSnapshot.Flag;
import dev.waystation.protocol.relay.DockSnapshot.Leg;
import dev.waystation.protocol.relay.DockSnapshot.Parked;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.hub.Incident;
import dev.waystation.relay.hub.LedgerStorage.Account;
import dev.waystation.relay.hub.LedgerStorage.Entry;
import dev.waystation.relay.transport.WorldStorage;
import dev.waystation.relay.transport.WorldStorage.Sighting;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The world that the fixtures hold. They never change, so neither may these values. */
final class SampleWorld {
    static final Path DATABASE = Path.of("src/test/resources/sql/world-v1.db");
    static final Path BACKUP = Path.of("src/test/resources/sql/backup-v1.json");

    private static final Instant TIME = Instant.parse("2031-04-05T06:07:08.123456789Z");
    private static final Party ADA = new Party("ada", "Ada", 7);
    private static final Party ZOE = new Party("zoe", "Zoë 🚀", -2);
    private static final Cargo CRAFT = new Cargo(GameBytes.of(new byte[] {0, 1, -1, -128, 127}), TIME, "ada");

    static final Entry LEDGER = new Entry(
            41,
            9,
            TIME,
            List.of(
                    new DockSnapshot(
                            new DockRecord(3, ADA, ZOE, 12, DockPhase.ACTIVE, 2),
                            Set.of(Flag.DOCK_NOTICE, Flag.TRANSFER_ASK),
                            null,
                            CRAFT,
                            null),
                    new DockSnapshot(
                            new DockRecord(8, ZOE, ADA, 0, DockPhase.COOLDOWN, 0),
                            Set.of(Flag.PARCEL),
                            new Parked(Leg.HOME, CRAFT),
                            null,
                            TIME)),
            List.of(),
            List.of(new Account("ada", "Ada", Long.MIN_VALUE, true), new Account("zoe", "Zoë 🚀", 0, false)));

    static final List<Sighting> SIGHTINGS =
            List.of(new Sighting("ada", Status.LIVE, TIME, TIME), new Sighting("zoe", Status.OFFLINE, TIME, null));

    static final Map<String, String> SETTINGS = Map.of("sample.lines", "one\ntwo", "sample.number", "7400");
    static final WorldSnapshot SNAPSHOT = new WorldSnapshot(LEDGER, SIGHTINGS, SETTINGS, false);

    static final Path DATABASE_2 = Path.of("src/test/resources/sql/world-v2.db");
    static final Path BACKUP_2 = Path.of("src/test/resources/sql/backup-v2.json");
    static final WorldSnapshot SNAPSHOT_2 = new WorldSnapshot(
            new Entry(
                    41,
                    9,
                    TIME,
                    LEDGER.docks(),
                    List.of(),
                    List.of(new Account("ada", "Ada", 0, true, 5, true)),
                    List.of(),
                    List.of(new Incident(
                            1,
                            Incident.Cause.RESET,
                            "ada",
                            "Ada",
                            List.of(LEDGER.docks().get(0).record()),
                            true))),
            SIGHTINGS,
            SETTINGS,
            false,
            List.of(CraftReport.of(
                    "ada",
                    TIME,
                    List.of(CraftState.flying(7, "Tug", "Sol", "earth", new Vec3(7e6, 0, 0), new Vec3(0, 7546, 0))))));

    private SampleWorld() {}

    static void writeTo(WorldStorage storage) throws IOException {
        storage.commit(LEDGER);
        storage.putSightings(SIGHTINGS);
        storage.putSettings(SETTINGS);
    }

    static void assertIn(WorldStorage storage) throws IOException {
        assertThat(storage.load()).isEqualTo(LEDGER);
        assertThat(storage.sightings()).isEqualTo(SIGHTINGS);
        assertThat(storage.settings()).isEqualTo(SETTINGS);
    }

    /** A change to it that touches every table of the ledger. */
    static Entry change() {
        return new Entry(
                42,
                10,
                TIME.plusSeconds(1),
                List.of(DockSnapshot.of(new DockRecord(10, ADA, ZOE, 0, DockPhase.PENDING, 0))),
                List.of(3L),
                List.of(new Account("ben", "Ben", 5, true)));
    }
}
