package dev.waystation.relay.internal.dock;

import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.relay.Chip;
import dev.waystation.relay.internal.custody.Custody;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Turns the hub's standing news of delayed hand-overs and overdue undocks into one chip for each change. */
final class DockNotices {
    private record Delay(String handle, long revision) {}

    private final Custody<?> custody;
    private final Map<Long, Delay> delays = new TreeMap<>();
    private final Set<Long> overdue = new HashSet<>();

    DockNotices(Custody<?> custody) {
        this.custody = custody;
    }

    void update() {
        HubMessage.Docks docks = custody.session.docks();
        if (docks == null) {
            return;
        }
        HubMessage.DockNews news = custody.session.news();
        for (DockSnapshot dock : docks.docks()) {
            DockRecord record = dock.record();
            if (news.delayed().contains(record.id()) && !delays.containsKey(record.id())) {
                delays.put(record.id(), new Delay(custody.handleOfOther(record), docks.revision()));
                custody.raise(
                        Chip.Kind.HAND_OVER_DELAYED, record, "The hub cannot save a hand-over yet. No craft is lost.");
            }
            if (news.overdue().contains(record.id()) && overdue.add(record.id())) {
                custody.raise(
                        Chip.Kind.UNDOCK_OVERDUE,
                        record,
                        "Your undock has not been served. You can reclaim the stack.");
            }
        }
        overdue.retainAll(news.overdue());
        for (Iterator<Map.Entry<Long, Delay>> waiting = delays.entrySet().iterator(); waiting.hasNext(); ) {
            Map.Entry<Long, Delay> delay = waiting.next();
            // A hub that has restarted knows of no delay, so the ledger must also have moved on.
            if (!news.delayed().contains(delay.getKey()) && docks.revision() != delay.getValue().revision) {
                custody.raise(new Chip(
                        Chip.Kind.HAND_OVER_RESUMED, delay.getValue().handle, "The hand-over has gone through."));
                waiting.remove();
            }
        }
    }
}
