package dev.waystation.relay.internal.dock;

import dev.waystation.protocol.relay.Command.Step;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.DockSnapshot.Flag;
import dev.waystation.relay.Chip;
import dev.waystation.relay.Ghost;
import dev.waystation.relay.internal.custody.Custody;
import dev.waystation.relay.internal.orbit.SimTime;
import dev.waystation.relay.internal.settings.Tuning;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/** What either player does about a pair that has parted, and must not dock again until it has moved clear. */
final class RedockCooldown {
    private final Custody<?> custody;
    private final Tuning settings;
    private final String me;

    RedockCooldown(Custody<?> custody, Tuning settings) {
        this.custody = custody;
        this.settings = settings;
        this.me = custody.session.me();
    }

    void step(DockSnapshot dock, Function<String, List<Ghost>> ghostsOf) {
        DockRecord record = dock.record();
        if (record.isOwnedBy(me) && dock.has(Flag.DECLINE_NOTICE)) {
            custody.raise(Chip.Kind.DOCK_DECLINED, record, "");
            custody.note(record, Step.SAW_DECLINE);
        }
        if (dock.has(Flag.LATCH_NOTICE)) {
            custody.raise(
                    Chip.Kind.LATCHED,
                    record,
                    "Move more than " + Math.round(settings.latchRange) + " m away before docking again.");
            custody.note(record, Step.SAW_LATCH);
        }
        Instant partedAt = dock.partedAt();
        if (partedAt == null || isOver(record, partedAt, ghostsOf)) {
            custody.note(record, Step.RETIRE);
        }
    }

    /** Whether the time is up, the player's craft is gone, or the other is seen to be clear of it. */
    boolean isOver(DockRecord record, Instant since, Function<String, List<Ghost>> ghostsOf) {
        if (SimTime.secondsBetween(since, custody.world.now()) > settings.latchSeconds) {
            return true;
        }
        String other = record.other(me).player();
        return custody.world.crafts().stream()
                .filter(craft -> craft.id() == record.craftOf(me))
                .findFirst()
                .map(mine -> ghostsOf.apply(other).stream()
                        .anyMatch(ghost -> ghost.craft().id() == record.craftOf(other)
                                && ghost.craft().primary().equals(mine.primary())
                                && ghost.motion().r().distanceTo(mine.r()) > settings.latchRange))
                .orElse(true);
    }
}
