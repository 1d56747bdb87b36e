package dev.waystation.relay.internal.dock;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.Command.Step;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.DockSnapshot.Flag;
import dev.waystation.protocol.relay.DockSnapshot.Leg;
import dev.waystation.protocol.relay.Move;
import dev.waystation.relay.Chip;
import dev.waystation.relay.DockWorld;
import dev.waystation.relay.internal.custody.Custody;
import dev.waystation.relay.internal.custody.CustodyState;
import dev.waystation.relay.internal.orbit.SimTime;
import dev.waystation.relay.internal.settings.Tuning;
import java.util.function.Predicate;

/** What the player whose craft rides does about it. */
final class GuestSteps<C> {
    private final Custody<C> custody;
    private final DockWorld<C> world;
    private final Tuning settings;
    private final DockMode mode;

    GuestSteps(Custody<C> custody, Tuning settings, DockMode mode) {
        this.custody = custody;
        this.world = custody.world;
        this.settings = settings;
        this.mode = mode;
    }

    /** Whether the guest's craft is in the owner's stack, or on its way there. */
    static boolean rides(DockSnapshot dock) {
        return !dock.has(Flag.ABORTED)
                && !dock.has(Flag.CANCELLED)
                && (dock.record().isIn(DockPhase.ACTIVE)
                        ? dock.cargo(Leg.HOME) == null
                        : dock.record().isIn(DockPhase.PENDING) && dock.parked() != null);
    }

    void step(DockSnapshot dock, Predicate<DockRecord> consents) {
        DockRecord record = dock.record();
        Cargo returning = dock.cargo(Leg.HOME);
        if (dock.has(Flag.ABORTED) && returning == null) {
            custody.raise(Chip.Kind.DOCK_LOST, record, "");
            custody.note(record, Step.RETIRE);
        } else if (returning != null) {
            announce(dock, Flag.DOCK_NOTICE, Chip.Kind.DOCKED, Step.SAW_DOCK);
            takeHome(dock, returning);
        } else if (record.isIn(DockPhase.PENDING)) {
            offerOrWait(dock, consents);
        } else {
            announce(dock, Flag.DOCK_NOTICE, Chip.Kind.DOCKED, Step.SAW_DOCK);
            announce(dock, Flag.RECLAIM_NOTICE, Chip.Kind.CONTROL_RECLAIMED, Step.SAW_RECLAIM);
            announce(dock, Flag.UNDOCK_REFUSED_NOTICE, Chip.Kind.UNDOCK_REFUSED, Step.SAW_UNDOCK_REFUSED);
        }
    }

    private void offerOrWait(DockSnapshot dock, Predicate<DockRecord> consents) {
        DockRecord record = dock.record();
        Cargo offered = dock.cargo(Leg.TO_FUSE);
        if (offered != null) {
            if (SimTime.secondsBetween(offered.at(), world.now()) >= settings.pendingSeconds) {
                custody.note(record, Step.TIMED_OUT);
            }
            return;
        }
        long id = record.guest().craftId();
        if (custody.isShared(id) || world.find(id).isEmpty()) {
            custody.note(record, Step.RETIRE);
            return;
        }
        Cargo cargo = consents.test(record) && world.acceptsDock(record.owner().player(), id)
                ? custody.codec.packById(id)
                : null;
        if (cargo == null) {
            custody.note(record, Step.DECLINED);
            return;
        }
        world.remove(id);
        custody.move(Move.Kind.OFFER, record).carrying(cargo).orRestore(cargo).commit();
    }

    private void takeHome(DockSnapshot dock, Cargo cargo) {
        DockRecord record = dock.record();
        C craft = custody.unpack(record, cargo);
        if (craft == null) {
            return;
        }
        // A craft that was turned back never joined the stack, so its controls are still its own.
        boolean turnedBack = dock.has(Flag.ABORTED);
        long id = custody.adopt(turnedBack ? craft : world.safe(craft));
        if (!turnedBack && mode == DockMode.PER_TICK) {
            custody.state.arrivals.put(
                    new CustodyState.Pair(id, record.owner().player(), record.stackId()), world.now());
        }
        Custody<C>.MoveBuilder move = custody.move(Move.Kind.TAKE_HOME, record).made(id);
        if (dock.has(Flag.PARCEL)) {
            move.announcing(Chip.Kind.PARCEL_RETURNED);
        } else if (dock.has(Flag.CANCELLED) || (turnedBack && mode == DockMode.PER_TICK)) {
            move.announcing(Chip.Kind.DOCK_CANCELLED);
        } else if (!turnedBack) {
            world.target(record.owner().player(), record.stackId());
            move.announcing(Chip.Kind.UNDOCKED);
        }
        move.commit();
    }

    private void announce(DockSnapshot dock, Flag owed, Chip.Kind chip, Step seen) {
        if (dock.has(owed)) {
            custody.raise(chip, dock.record(), "");
            custody.note(dock.record(), seen);
        }
    }
}
