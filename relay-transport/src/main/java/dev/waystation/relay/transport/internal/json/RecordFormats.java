package dev.waystation.relay.transport.internal.json;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockRecord.Party;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.protocol.relay.Move;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.protocol.relay.SaveManifest;
import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.hub.LedgerStorage;
import dev.waystation.relay.transport.WorldStorage.Sighting;
import dev.waystation.relay.transport.internal.json.Optionality.OmitEmpty;
import dev.waystation.relay.transport.internal.json.Optionality.OrNull;
import dev.waystation.relay.transport.internal.json.ReportJson.CraftJson;
import dev.waystation.relay.transport.internal.json.ReportJson.VectorJson;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The exported records, which carry no annotation of Jackson's. Most bind as they are. A mix-in adds a {@code type} or an
 * optional field, and one whose JSON has another shape goes through a record of that shape.
 */
final class RecordFormats extends FormatModule {
    private static final CraftState EMPTY_CRAFT =
            new CraftState(0, "", "", "", "", Vec3.ZERO, Vec3.ZERO, false, GameBytes.EMPTY);

    RecordFormats() {
        setMixInAnnotation(PlayerMessage.class, PlayerMessageMixIn.class);
        setMixInAnnotation(Command.class, CommandMixIn.class);
        setMixInAnnotation(Command.KeepCopy.class, KeepCopyMixIn.class);
        setMixInAnnotation(Command.Hello.class, HelloMixIn.class);
        setMixInAnnotation(LedgerStorage.Account.class, AccountMixIn.class);
        setMixInAnnotation(Move.class, MoveMixIn.class);
        setMixInAnnotation(Sighting.class, SightingMixIn.class);
        addAs(CraftReport.class, null, ReportJson.class, ReportJson::of, ReportJson::toReport);
        addAs(CraftState.class, EMPTY_CRAFT, CraftJson.class, CraftJson::of, CraftJson::toCraft);
        addAs(Vec3.class, Vec3.ZERO, VectorJson.class, VectorJson::of, VectorJson::toVector);
        addAs(DockSnapshot.class, null, DockJson.class, DockJson::of, DockJson::toDock);
        addAs(
                DockRecord.class,
                null,
                DockJson.class,
                record -> DockJson.of(DockSnapshot.of(record)),
                json -> json.toDock().record());
    }

    private <T, J> void addAs(
            Class<T> type, @Nullable T empty, Class<J> shape, Function<T, J> toJson, Function<J, T> fromJson) {
        add(
                type,
                empty,
                (value, out, nested) -> nested.defaultSerializeValue(toJson.apply(value), out),
                (in, nested) -> fromJson.apply(nested.readValue(in, shape)));
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
    @JsonSubTypes({
        @JsonSubTypes.Type(name = "report", value = PlayerMessage.Report.class),
        @JsonSubTypes.Type(name = "call", value = PlayerMessage.Call.class),
        @JsonSubTypes.Type(name = "refresh", value = PlayerMessage.Refresh.class)
    })
    interface PlayerMessageMixIn {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
    @JsonSubTypes({
        @JsonSubTypes.Type(name = "hello", value = Command.Hello.class),
        @JsonSubTypes.Type(name = "claim", value = Command.Claim.class),
        @JsonSubTypes.Type(name = "request", value = Command.Request.class),
        @JsonSubTypes.Type(name = "commit", value = Command.Commit.class),
        @JsonSubTypes.Type(name = "keep_copy", value = Command.KeepCopy.class),
        @JsonSubTypes.Type(name = "note", value = Command.Note.class)
    })
    interface CommandMixIn {}

    interface KeepCopyMixIn {
        @OrNull
        Cargo stack();
    }

    interface HelloMixIn {
        @OrNull
        SaveManifest save();
    }

    interface AccountMixIn {
        @OmitEmpty
        long moveFloor();
    }

    interface MoveMixIn {
        @OrNull
        Cargo cargo();
    }

    interface SightingMixIn {
        @OrNull
        Instant clock();
    }

    record DockJson(
            long id,
            Party owner,
            Party guest,
            long stackId,
            int phase,
            long epoch,
            @OmitEmpty List<DockSnapshot.Flag> flags,
            @OrNull DockSnapshot.@Nullable Parked parked,
            @OrNull @Nullable Cargo stackCopy,
            @OrNull @Nullable Instant partedAt) {
        static DockJson of(DockSnapshot dock) {
            DockRecord record = dock.record();
            return new DockJson(
                    record.id(),
                    record.owner(),
                    record.guest(),
                    record.stackId(),
                    record.phase().code(),
                    record.epoch(),
                    List.copyOf(dock.flags()),
                    dock.parked(),
                    dock.stackCopy(),
                    dock.partedAt());
        }

        DockSnapshot toDock() {
            DockRecord record = new DockRecord(id, owner, guest, stackId, new DockPhase(phase), epoch);
            return new DockSnapshot(record, Set.copyOf(flags), parked, stackCopy, partedAt);
        }
    }
}
