package dev.waystation.relay.transport.json;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockRecord.Party;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.DockSnapshot.Flag;
import dev.waystation.protocol.relay.DockSnapshot.Leg;
import dev.waystation.protocol.relay.DockSnapshot.Parked;
import dev.waystation.protocol.relay.GameBytes;
import dev.waystation.relay.hub.LedgerStorage.Account;
import java.io.IOException;
import java.util.Set;

/** The ledger's values. Stored worlds and backups hold these forms, so a field can be added but never changed. */
public final class LedgerJson {
    private LedgerJson() {}

    public static void writeDock(JsonOut out, DockSnapshot dock) throws IOException {
        DockRecord record = dock.record();
        out.id("id", record.id());
        out.object("owner", record.owner(), LedgerJson::writeParty);
        out.object("guest", record.guest(), LedgerJson::writeParty);
        out.id("stack_id", record.stackId());
        out.integer("phase", record.phase().code());
        out.id("epoch", record.epoch());
        out.choices("flags", dock.flags());
        out.object("parked", dock.parked(), LedgerJson::writeParked);
        out.object("stack_copy", dock.stackCopy(), LedgerJson::writeCargo);
        out.time("parted_at", dock.partedAt());
    }

    public static DockSnapshot readDock(JsonIn in) throws BadJsonException {
        return new DockSnapshot(
                new DockRecord(
                        in.id("id"),
                        in.object("owner", LedgerJson::readParty),
                        in.object("guest", LedgerJson::readParty),
                        in.id("stack_id"),
                        new DockPhase(in.integer("phase")),
                        in.id("epoch")),
                Set.copyOf(in.choices("flags", Flag.class)),
                in.optionalObject("parked", LedgerJson::readParked),
                in.optionalObject("stack_copy", LedgerJson::readCargo),
                in.optionalTime("parted_at"));
    }

    public static void writeAccount(JsonOut out, Account account) throws IOException {
        out.text("owner", account.owner());
        out.text("handle", account.handle());
        out.id("last_move", account.lastMove());
        out.flag("last_move_accepted", account.lastMoveAccepted());
    }

    public static Account readAccount(JsonIn in) throws BadJsonException {
        return new Account(in.text("owner"), in.text("handle"), in.id("last_move"), in.flag("last_move_accepted"));
    }

    static void writeCargo(JsonOut out, Cargo cargo) throws IOException {
        out.bytes("craft", cargo.craft().toArray());
        out.time("at", cargo.at());
        out.text("packed_by", cargo.packedBy());
    }

    static Cargo readCargo(JsonIn in) throws BadJsonException {
        return new Cargo(GameBytes.of(in.bytes("craft")), in.time("at"), in.text("packed_by"));
    }

    private static void writeParty(JsonOut out, Party party) throws IOException {
        out.text("player", party.player());
        out.text("handle", party.handle());
        out.id("craft_id", party.craftId());
    }

    private static Party readParty(JsonIn in) throws BadJsonException {
        return new Party(in.text("player"), in.text("handle"), in.id("craft_id"));
    }

    private static void writeParked(JsonOut out, Parked parked) throws IOException {
        out.choice("leg", parked.leg());
        out.object("cargo", parked.cargo(), LedgerJson::writeCargo);
    }

    private static Parked readParked(JsonIn in) throws BadJsonException {
        return new Parked(in.choice("leg", Leg.class), in.object("cargo", LedgerJson::readCargo));
    }
}
