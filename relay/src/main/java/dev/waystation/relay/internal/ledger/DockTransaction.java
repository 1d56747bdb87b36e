package dev.waystation.relay.internal.ledger;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockRecord.Party;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.DockSnapshot.Flag;
import dev.waystation.protocol.relay.DockSnapshot.Leg;
import dev.waystation.protocol.relay.DockSnapshot.Parked;
import dev.waystation.protocol.relay.Move;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A dock being changed: every transition that a record can make. Nothing counts until the journal has written it. */
public final class DockTransaction {
    final long id;
    boolean deleted;

    private final Set<Flag> flags = EnumSet.noneOf(Flag.class);
    private Party owner;
    private Party guest;
    private long stackId;
    private DockPhase phase;
    private long epoch;
    private @Nullable Parked parked;
    private @Nullable Cargo stackCopy;
    private @Nullable Instant partedAt;
    private Move.@Nullable Kind acceptedMove;

    public DockTransaction(DockSnapshot dock) {
        DockRecord record = dock.record();
        id = record.id();
        owner = record.owner();
        guest = record.guest();
        stackId = record.stackId();
        phase = record.phase();
        epoch = record.epoch();
        flags.addAll(dock.flags());
        parked = dock.parked();
        stackCopy = dock.stackCopy();
        partedAt = dock.partedAt();
    }

    DockSnapshot build() {
        return new DockSnapshot(
                new DockRecord(id, owner, guest, stackId, phase, epoch), flags, parked, stackCopy, partedAt);
    }

    Move.@Nullable Kind acceptedMove() {
        return acceptedMove;
    }

    public DockTransaction set(Flag flag, boolean on) {
        if (on) {
            flags.add(flag);
        } else {
            flags.remove(flag);
        }
        return this;
    }

    /** Applies a player's move and returns true, or returns false if the dock has gone past it. */
    boolean apply(String player, Move move) {
        if (move.epoch() != epoch || !allows(player, move.kind())) {
            return false;
        }
        acceptedMove = move.kind();
        switch (move.kind()) {
            case OFFER -> parked = new Parked(Leg.TO_FUSE, cargoOf(move));
            case FUSE -> {
                phase = DockPhase.ACTIVE;
                flags.add(Flag.DOCK_NOTICE);
                hold(move.craftId(), cargoOf(move));
            }
            case ATTACH -> stackCopy = cargoOf(move);
            case UNDOCK -> {
                flags.remove(Flag.UNDOCK_ASK);
                sendHome(cargoOf(move));
            }
            case RELEASE -> {
                flags.remove(Flag.RELEASE_ASK);
                set(Flag.PARCEL, flags.remove(Flag.RELEASE_AS_PARCEL));
                sendHome(cargoOf(move));
            }
            case HAND_OVER -> changeHands(cargoOf(move));
            case TAKE_STACK ->
                hold(move.craftId(), Objects.requireNonNull(parked).cargo());
            case TAKE_HOME -> {
                deleted = flags.contains(Flag.ABORTED) || flags.contains(Flag.PARCEL);
                guest = new Party(guest.player(), guest.handle(), move.craftId());
                latch();
            }
            case LOSE_STACK -> {
                flags.add(Flag.ABORTED);
                stackCopy = null;
            }
            case DROP_STALE -> {}
        }
        return true;
    }

    private boolean allows(String player, Move.Kind kind) {
        return switch (kind) {
            case OFFER -> isGuest(player) && isPending() && parked == null;
            case FUSE -> isOwner(player) && isPending() && isParked(Leg.TO_FUSE);
            case ATTACH, UNDOCK, RELEASE, HAND_OVER, LOSE_STACK -> fliesStack(player);
            case TAKE_STACK -> isOwner(player) && phase.equals(DockPhase.ACTIVE) && isParked(Leg.TO_NEW_OWNER);
            case TAKE_HOME -> isGuest(player) && phase.isKnown() && isParked(Leg.HOME);
            case DROP_STALE -> true;
        };
    }

    /** Applies a note, if it is the player's to make and still fits. */
    void apply(String player, Command.Note note) {
        boolean asOwner = isOwner(player);
        boolean asGuest = isGuest(player);
        if (note.epoch() != epoch || !(asOwner || asGuest || !phase.isKnown())) {
            return;
        }
        switch (note.step()) {
            case FUSE_FAILED -> callOff(false);
            case TIMED_OUT -> callOff(true);
            case DECLINED -> {
                // Latched, or the same contact would claim again on the next tick.
                if (asGuest && isPending() && parked == null) {
                    partedAt = note.at();
                    latch();
                    flags.add(Flag.DECLINE_NOTICE);
                }
            }
            case UNDOCK_REFUSED -> {
                if (clear(asOwner, Flag.UNDOCK_ASK)) {
                    flags.add(Flag.UNDOCK_REFUSED_NOTICE);
                }
            }
            case RELEASE_REFUSED -> {
                clear(asOwner, Flag.RELEASE_ASK);
                clear(asOwner, Flag.RELEASE_AS_PARCEL);
            }
            case TRANSFER_REFUSED -> clear(asOwner, Flag.TRANSFER_ASK);
            case SAW_DECLINE -> clear(asOwner, Flag.DECLINE_NOTICE);
            case SAW_LATCH -> {} // Kept in memory, by ClaimHandler.
            case SAW_DOCK -> clear(asGuest, Flag.DOCK_NOTICE);
            case SAW_RECLAIM -> clear(asGuest, Flag.RECLAIM_NOTICE);
            case SAW_UNDOCK_REFUSED -> clear(asGuest, Flag.UNDOCK_REFUSED_NOTICE);
            case RETIRE ->
                deleted = parked == null
                        && (!phase.equals(DockPhase.ACTIVE) || (asGuest && flags.contains(Flag.ABORTED)));
        }
    }

    void apply(String player, Command.KeepCopy copy) {
        if (copy.epoch() == epoch && fliesStack(player)) {
            stackCopy = copy.stack();
            if (stackId == 0 && stackCopy != null) {
                // A dock that was restored from the guest's save names no stack. Fusing keeps the owner's craft's id.
                stackId = owner.craftId();
            }
        }
    }

    /** Ends a dock that has not fused, turning back the guest's craft if it is on its way. */
    DockTransaction callOff(boolean tellGuest) {
        if (isPending() && parked == null) {
            deleted = true;
        } else if (isPending() && parked != null) {
            parked = new Parked(Leg.HOME, parked.cargo());
            set(Flag.ABORTED, true).set(Flag.CANCELLED, tellGuest);
        }
        return this;
    }

    /** Swaps the roles and parks the stack for its new owner. The new epoch voids whatever the old owner has pending. */
    public DockTransaction changeHands(Cargo stack) {
        Party former = owner;
        owner = guest;
        guest = former;
        epoch++;
        parked = new Parked(Leg.TO_NEW_OWNER, stack);
        stackCopy = null;
        return set(Flag.TRANSFER_ASK, false).set(Flag.CANCELLED, false);
    }

    DockSnapshot withoutCopy() {
        stackCopy = null;
        return build();
    }

    private void hold(long craftId, Cargo copy) {
        stackId = craftId;
        stackCopy = copy;
        parked = null;
    }

    private void sendHome(Cargo craft) {
        parked = new Parked(Leg.HOME, craft);
        partedAt = craft.at();
        stackCopy = null;
        flags.remove(Flag.TRANSFER_ASK);
    }

    private void latch() {
        phase = DockPhase.COOLDOWN;
        parked = null;
        flags.clear();
    }

    private boolean clear(boolean entitled, Flag flag) {
        return entitled && flags.remove(flag);
    }

    private boolean fliesStack(String player) {
        return isOwner(player) && phase.equals(DockPhase.ACTIVE) && parked == null && !flags.contains(Flag.ABORTED);
    }

    private boolean isPending() {
        return phase.equals(DockPhase.PENDING) && !flags.contains(Flag.ABORTED);
    }

    private boolean isParked(Leg leg) {
        return parked != null && parked.leg() == leg;
    }

    private boolean isOwner(String player) {
        return owner.player().equals(player);
    }

    private boolean isGuest(String player) {
        return guest.player().equals(player);
    }

    private static Cargo cargoOf(Move move) {
        return Objects.requireNonNull(move.cargo());
    }
}
