package dev.waystation.relay.transport.internal.hub;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.relay.hub.DockLedger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ledger is in memory, and its own limits would let two players park 128 MiB in it. This bounds all of it. */
public final class CargoLimit {
    public static final int MAX_BYTES = 32 << 20;
    /** A craft up to this size is always taken. */
    public static final int SMALL_BYTES = 16 << 10;

    private CargoLimit() {}

    /** The answer to a call whose craft does not fit, or null. The relay keeps the craft and asks again. */
    static @Nullable HubMessage refusal(PlayerMessage message, DockLedger ledger) {
        if (!(message instanceof PlayerMessage.Call call)) {
            return null;
        }
        long dockId = 0;
        int bytes = 0;
        if (call.command() instanceof Command.Commit commit) {
            dockId = commit.move().dockId();
            bytes = size(commit.move().cargo());
        } else if (call.command() instanceof Command.KeepCopy copy) {
            dockId = copy.dockId();
            bytes = size(copy.stack());
        }
        if (bytes <= SMALL_BYTES || bytes + heldByOthers(ledger, dockId) <= MAX_BYTES) {
            return null;
        }
        Refusal full = new Refusal(Refusal.Cause.STORAGE_FAILED, "The hub has no room for so large a craft now.");
        return new HubMessage.Answer(call.number(), full, new HubMessage.Docks(0, 0, false, List.of()), null);
    }

    private static long heldByOthers(DockLedger ledger, long dockId) {
        long bytes = 0;
        for (DockSnapshot dock : ledger.fullRecords()) {
            if (dock.record().id() != dockId) {
                DockSnapshot.Parked parked = dock.parked();
                bytes += size(dock.stackCopy()) + size(parked == null ? null : parked.cargo());
            }
        }
        return bytes;
    }

    private static int size(@Nullable Cargo cargo) {
        return cargo == null ? 0 : cargo.craft().size();
    }
}
