package dev.waystation.router.core.internal.recovery;

import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.message.RecoveryIds;
import dev.waystation.router.core.internal.session.ByRecoveryId;
import dev.waystation.router.core.internal.session.Player;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Brings together the visitors who have a recovery id in common. */
final class Gatherings {
    private final Set<Gathering> all = new LinkedHashSet<>();
    private final ByRecoveryId<Gathering> byId = new ByRecoveryId<>();

    int count() {
        return all.size();
    }

    /** A copy, oldest first. */
    List<Gathering> all() {
        return List.copyOf(all);
    }

    /** A visitor follows its newest id, away from any former members, unless it may have been asked to commit where it is. */
    Gathering join(Player visitor, Visit visit, long now) {
        Gathering before = visit.gathering;
        boolean asked = before != null && before.attempt != null && before.has(visitor);
        Gathering gathering = before != null && asked ? before : findOrOpen(visit.word.ids(), now);
        if (before != null && !before.equals(gathering)) {
            before.waiters.values().removeIf(waiter -> waiter.visitor().equals(visitor));
        }
        gathering.add(new Gathering.Waiter(visitor, visit.word));
        visit.gathering = gathering;
        return gathering;
    }

    void remove(Gathering gathering) {
        all.remove(gathering);
        gathering.ids.all().forEach(id -> byId.remove(id, gathering));
    }

    /** Once one member has finished the change, all have the next id, and whoever has only the old one is no member. */
    private void dropOldId(Gathering gathering, Token next) {
        byId.remove(gathering.ids.current(), gathering);
        gathering.ids = new RecoveryIds(next, null);
        gathering.waiters.values().removeIf(waiter -> !waiter.word().ids().all().contains(next));
    }

    private Gathering findOrOpen(RecoveryIds ids, long now) {
        Gathering found = byId.find(ids);
        if (found != null) {
            if (found.attempt == null && ids.current().equals(found.ids.next())) {
                dropOldId(found, ids.current());
            }
            return found;
        }
        Gathering opened = new Gathering(ids, now);
        all.add(opened);
        ids.all().forEach(id -> byId.put(id, opened));
        return opened;
    }
}
