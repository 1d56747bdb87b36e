package dev.waystation.router.core.internal.session;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.message.RecoveryIds;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** Changes a session's recovery id, so that whoever has departed from it has no part in its recovery. */
final class IdRotation {
    /** So that many departures at once cost few changes. */
    private static final long OVERLAP_NANOS = SECONDS.toNanos(1);

    /** Members who lost their seats while away come with such an id, and must not take the session for gone. */
    private static final int RETIRED_KEPT = 16;

    private final RouterSession session;
    private final Journals journals;
    private final Deque<Token> retired = new ArrayDeque<>();
    private RecoveryIds ids;
    private long announcedAt;

    /** Whether somebody who may know the next id has departed too. */
    private boolean anotherChangeOwed;

    IdRotation(Journals journals, RouterSession session, RecoveryIds ids) {
        this.journals = journals;
        this.session = session;
        this.ids = ids;
    }

    RecoveryIds ids() {
        return ids;
    }

    /** Those in use, and the last few before them. */
    List<Token> known() {
        return Stream.concat(ids.all().stream(), retired.stream()).toList();
    }

    boolean isPending() {
        return ids.next() != null;
    }

    /** Somebody outside the session may know its newest id. */
    void begin() {
        if (isPending()) {
            anotherChangeOwed = true;
        } else {
            ids = new RecoveryIds(ids.current(), journals.drawId(session));
        }
    }

    /** The ids have just been queued for every member. */
    void onAnnounced() {
        announcedAt = journals.loop.now();
        for (Player member : session.members()) {
            member.entry().idsEnd = member.link().backlog.end();
        }
    }

    /** Returns whether the ids have changed. A member who is away is waited for, since it may be needed for a quorum. */
    boolean tick() {
        Token next = ids.next();
        if (next == null
                || !journals.loop.hasPassed(announcedAt + OVERLAP_NANOS)
                || !journals.succession.hasEntered(announcedAt)
                || !Arrays.stream(session.members())
                        .allMatch(member -> Journal.hasReceived(member, member.entry().idsEnd, journals.loop))) {
            return false;
        }
        retired.addFirst(ids.current());
        if (retired.size() > RETIRED_KEPT) {
            journals.forgetId(retired.removeLast(), session);
        }
        ids = new RecoveryIds(next, null);
        if (anotherChangeOwed) {
            anotherChangeOwed = false;
            begin();
        }
        return true;
    }
}
