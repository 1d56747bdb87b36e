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
import java.util.Objects;

/** What the player who flies a stack does about it: one step per reconcile. */
final class OwnerSteps<C> {
    private final Custody<C> custody;
    private final DockWorld<C> world;
    private final DockMode mode;

    OwnerSteps(Custody<C> custody, DockMode mode) {
        this.custody = custody;
        this.world = custody.world;
        this.mode = mode;
    }

    void step(DockSnapshot dock) {
        DockRecord record = dock.record();
        Cargo arriving = dock.cargo(Leg.TO_NEW_OWNER);
        Cargo offered = dock.cargo(Leg.TO_FUSE);
        if (arriving != null) {
            takeStack(record, arriving);
        } else if (offered != null) {
            fuse(record, offered);
        } else if (dock.cargo(Leg.HOME) != null) {
            refuseLateRequests(dock);
        } else if (record.isIn(DockPhase.ACTIVE) && !dock.has(Flag.ABORTED)) {
            world.find(custody.stackId(record))
                    .ifPresentOrElse(
                            stack -> serve(dock, stack),
                            () -> custody.move(Move.Kind.LOSE_STACK, record).commit());
        }
    }

    private void takeStack(DockRecord record, Cargo cargo) {
        C stack = custody.unpack(record, cargo);
        if (stack != null) {
            String me = record.owner().player();
            long id = custody.adopt(cargo.packedBy().equals(me) ? stack : world.retag(stack, cargo.packedBy(), me));
            custody.hold(record, id);
            custody.move(Move.Kind.TAKE_STACK, record)
                    .made(id)
                    .announcing(Chip.Kind.TRANSFERRED)
                    .commit();
        }
    }

    private void fuse(DockRecord record, Cargo offered) {
        long id = record.owner().craftId();
        Cargo docker = custody.isShared(id) ? null : custody.codec.packById(id);
        C guest = docker == null || tooLarge(docker, offered) ? null : custody.unpack(record, offered);
        if (docker == null
                || guest == null
                || !world.fuse(id, guest, record.guest().player())) {
            custody.note(record, Step.FUSE_FAILED);
            return;
        }
        custody.hold(record, id);
        custody.move(Move.Kind.FUSE, record)
                .made(id)
                .carrying(packed(id))
                .orRestore(docker)
                .announcing(Chip.Kind.DOCKED)
                .commit();
    }

    /** Adds one of the player's own craft to a shared stack. Returns false, changing nothing, if it cannot. */
    boolean attach(DockRecord record, long craftId) {
        long stackId = custody.stackId(record);
        Cargo stack = custody.codec.packById(stackId);
        Cargo added = custody.isShared(craftId) ? null : custody.codec.packById(craftId);
        if (stack == null
                || added == null
                || tooLarge(stack, added)
                || !world.fuse(stackId, world.find(craftId).orElseThrow(), null)) {
            return false;
        }
        world.remove(craftId);
        custody.move(Move.Kind.ATTACH, record)
                .carrying(packed(stackId))
                .orRestore(added)
                .commit();
        return true;
    }

    /** Checked before the world changes, with room to spare for the tags that fusing adds. */
    private static boolean tooLarge(Cargo one, Cargo other) {
        return one.craft().size() + other.craft().size() > Cargo.MAX_BYTES / 2;
    }

    private Cargo packed(long stackId) {
        return Objects.requireNonNull(
                custody.codec.packById(stackId),
                "fuse lost the docker's id, or more than doubled the size of its craft");
    }

    private void serve(DockSnapshot dock, C stack) {
        DockRecord record = dock.record();
        boolean undock = dock.has(Flag.UNDOCK_ASK);
        if (undock || dock.has(Flag.RELEASE_ASK)) {
            boolean reachable = mode == DockMode.PER_TICK
                    || world.guestOnTop(stack, record.guest().player());
            if (!(reachable && custody.codec.pack(stack) != null && split(dock, undock))) {
                refuseSplit(dock);
            }
        } else if (dock.has(Flag.TRANSFER_ASK) && !world.midBurn(stack)) {
            handOver(record, stack);
        }
    }

    private boolean split(DockSnapshot dock, boolean undock) {
        DockRecord record = dock.record();
        DockRecord.Party guest = record.guest();
        C craft = world.split(custody.stackId(record), guest.player(), guest.craftId())
                .orElse(null);
        if (craft == null) {
            return false;
        }
        Cargo cargo = Objects.requireNonNull(
                custody.codec.pack(custody.codec.push(craft)), "split made a craft larger than its stack");
        if (undock || !dock.has(Flag.RELEASE_AS_PARCEL)) {
            world.target(guest.player(), guest.craftId());
        }
        custody.move(undock ? Move.Kind.UNDOCK : Move.Kind.RELEASE, record)
                .carrying(cargo)
                .announcing(Chip.Kind.UNDOCKED)
                .commit();
        return true;
    }

    private void handOver(DockRecord record, C stack) {
        Cargo cargo = custody.codec.pack(stack);
        if (cargo == null) {
            custody.raise(Chip.Kind.TRANSFER_REFUSED, record, "The stack is too large to send.");
            custody.note(record, Step.TRANSFER_REFUSED);
            return;
        }
        world.remove(custody.stackId(record));
        custody.hold(record, 0);
        custody.move(Move.Kind.HAND_OVER, record)
                .carrying(cargo)
                .announcing(Chip.Kind.TRANSFERRED)
                .commit();
    }

    private void refuseLateRequests(DockSnapshot dock) {
        if (world.find(dock.record().stackId()).isPresent()) {
            refuseSplit(dock);
        }
    }

    private void refuseSplit(DockSnapshot dock) {
        if (dock.has(Flag.UNDOCK_ASK)) {
            custody.note(dock.record(), Step.UNDOCK_REFUSED);
        } else if (dock.has(Flag.RELEASE_ASK)) {
            custody.raise(Chip.Kind.RELEASE_REFUSED, dock.record(), "");
            custody.note(dock.record(), Step.RELEASE_REFUSED);
        }
    }
}
