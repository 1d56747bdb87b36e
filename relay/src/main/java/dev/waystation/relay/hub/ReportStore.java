package dev.waystation.relay.hub;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.protocol.relay.CraftReport;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The latest report of each owner. Safe on any thread; no call waits for a subscriber. */
public final class ReportStore {
    private static final Comparator<CraftReport> BY_OWNER = Comparator.comparing(CraftReport::owner);

    /** Sorted by owner, so that a snapshot is a plain copy. */
    @GuardedBy("this")
    private final List<CraftReport> reports = new ArrayList<>();

    @GuardedBy("this")
    private final Map<String, Integer> slots = new HashMap<>();

    @GuardedBy("this")
    private final List<Subscription> subscriptions = new ArrayList<>();

    /** The owners whom every subscription has yet to read, so that a further report of theirs need not visit each. */
    @GuardedBy("this")
    private final Set<String> unreadByAll = new HashSet<>();

    /** An empty store. */
    public ReportStore() {}

    /** Replaces the owner's report, unless the one held is for a later time. Returns whether it did. */
    public synchronized boolean report(CraftReport report) {
        Integer slot = slots.get(report.owner());
        if (slot == null) {
            int place = -1 - Collections.binarySearch(reports, report, BY_OWNER);
            reports.add(place, report);
            renumberFrom(place);
        } else if (report.subspaceTime().isBefore(reports.get(slot).subspaceTime())) {
            return false;
        } else {
            reports.set(slot, report);
        }
        if (unreadByAll.add(report.owner())) {
            for (Subscription subscription : subscriptions) {
                subscription.mark(report.owner());
            }
        }
        return true;
    }

    /** Removes the owner's report. Their next is accepted whatever its time. */
    public synchronized void forget(String owner) {
        Integer slot = slots.remove(owner);
        if (slot != null) {
            reports.remove(slot.intValue());
            renumberFrom(slot);
            unreadByAll.remove(owner);
            subscriptions.forEach(subscription -> subscription.unread.remove(owner));
        }
    }

    /** The owner's report. Having none is not the same as having no craft. */
    public synchronized Optional<CraftReport> latest(String owner) {
        return Optional.ofNullable(slots.get(owner)).map(reports::get);
    }

    /** Every report, ordered by owner. */
    public synchronized List<CraftReport> snapshot() {
        return Collections.unmodifiableList(new ArrayList<>(reports));
    }

    /** Every report but the viewer's, ordered by owner. */
    public synchronized List<CraftReport> snapshot(String viewer) {
        List<CraftReport> copy = new ArrayList<>(reports);
        Integer slot = slots.get(viewer);
        if (slot != null) {
            copy.remove(slot.intValue());
        }
        return Collections.unmodifiableList(copy);
    }

    /** The latest time of any report held. */
    public synchronized Optional<Instant> frontier() {
        return reports.stream().map(CraftReport::subspaceTime).max(Comparator.naturalOrder());
    }

    /** Follows the reports that come after this call. */
    public synchronized Subscription subscribe() {
        return subscribeExcept(null);
    }

    synchronized Subscription subscribeExcept(@Nullable String viewer) {
        Subscription subscription = new Subscription(viewer);
        subscriptions.add(subscription);
        unreadByAll.clear();
        return subscription;
    }

    @GuardedBy("this")
    private void renumberFrom(int first) {
        for (int slot = first; slot < reports.size(); slot++) {
            slots.put(reports.get(slot).owner(), slot);
        }
    }

    /** Holds at most one entry per owner, however long it goes unread. Safe on any thread. */
    public final class Subscription implements AutoCloseable {
        private final Set<String> unread = new LinkedHashSet<>();
        private final @Nullable String viewer;

        private Subscription(@Nullable String viewer) {
            this.viewer = viewer;
        }

        private void mark(String owner) {
            if (!owner.equals(viewer)) {
                unread.add(owner);
            }
        }

        boolean hasNext() {
            synchronized (ReportStore.this) {
                return !unread.isEmpty();
            }
        }

        /** The latest report of the owner who has waited longest, or null. */
        public @Nullable CraftReport poll() {
            synchronized (ReportStore.this) {
                Iterator<String> owners = unread.iterator();
                if (!owners.hasNext()) {
                    return null;
                }
                String owner = owners.next();
                owners.remove();
                unreadByAll.remove(owner);
                return latest(owner).orElseThrow();
            }
        }

        /** Marks every report held as unread. */
        void replay() {
            synchronized (ReportStore.this) {
                reports.forEach(report -> mark(report.owner()));
            }
        }

        /** Stops following. Repeatable. */
        @Override
        public void close() {
            synchronized (ReportStore.this) {
                subscriptions.remove(this);
                unread.clear();
            }
        }
    }
}
