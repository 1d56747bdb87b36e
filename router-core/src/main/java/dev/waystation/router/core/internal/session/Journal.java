package dev.waystation.router.core.internal.session;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.message.LeaveCause;
import dev.waystation.protocol.internal.message.RecoveryIds;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.StateMessage;
import dev.waystation.protocol.internal.message.SurvivalRequest;
import dev.waystation.protocol.internal.message.SurvivalRequest.Wait;
import dev.waystation.protocol.internal.recovery.Event;
import dev.waystation.protocol.internal.recovery.GameMessage;
import dev.waystation.protocol.internal.recovery.Lineup;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.connection.Heartbeat;
import dev.waystation.router.core.internal.connection.HeldSeat;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.connection.PlayerLink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the members of a session that outlives its router able to form it again. It numbers their messages, and gathers the
 * notices of each operation, with the parts of the session that it changed, into one {@link Event} for all. It holds no
 * message itself: the members do.
 */
public final class Journal {
    /** A member, as far as the journal is concerned. One that rejoins starts afresh. */
    static final class Entry {
        /** Null for a member whose seat is not held, and who therefore ends with the router. */
        @Nullable
        Token verifier;

        /** False until it has been sent its first event. */
        boolean introduced;

        boolean votes;

        /** False while it is so far behind that the stable mark moves on without it. */
        boolean holdsMark = true;

        // The positions in its backlog after its first event, the latest mark, and the latest change of voters and of
        // ids.
        long firstEventEnd;
        long markEnd;
        long votersEnd;
        long idsEnd;
    }

    /** Each join costs every member a list of them all, and a successor must hold such lists for strangers. */
    public static final int MAX_MEMBERS = 1024;

    /** Only what a leaver owned can be more than this, and that need not be one step. */
    private static final int EVENT_BYTES = 1 << 20;

    /** Kept for its claim to a lasting code. Its id was only the first, and {@link #rotation} has those in use. */
    final SurvivalRequest.Survive identity;

    final boolean embedded;
    final Voters voters = new Voters();
    final StableMark mark;
    final IdRotation rotation;
    private final RouterSession session;
    private final Journals journals;
    private final List<Event.Notice> notices = new ArrayList<>();

    long epoch;
    long number;
    int highestId;

    /** The records that the members have. */
    Map<Integer, SecretBytes> told = Map.of();

    private @Nullable Lineup toldLineup;

    // Of the event that is being gathered.
    private boolean open;
    private boolean changed;
    private int noticeBytes;
    private int sender;
    private int position;

    Journal(
            Journals journals,
            RouterSession session,
            SurvivalRequest.Survive identity,
            RecoveryIds ids,
            boolean embedded) {
        this.journals = journals;
        this.session = session;
        this.identity = identity;
        this.embedded = embedded;
        this.mark = new StableMark(journals.loop);
        this.rotation = new IdRotation(journals, session, ids);
    }

    /** Numbers a game message, which still has the target and the flags that it was sent with. */
    public void stamp(Player from, FrameType kind, FrameHeader frame) {
        frame.flags(GameMessage.Reach.of(kind, frame, session.trusts(from)).flags(frame.flags()));
        frame.session((int) ++number).request((int) routedOf(from.link()));
        count(frame.frameSize());
    }

    /** For any frame that a member sends or is sent, since it stays in a log until it is stable. */
    public void count(long bytes) {
        if (!mark.isPending()) {
            journals.watch(this);
        }
        mark.count(bytes);
    }

    /** The next event is to have whatever has changed in the session. */
    void noteChange() {
        changed = true;
        begin();
    }

    /** For a member who is about to be told the session, on joining or rejoining. */
    void enter(Player member) {
        HeldSeat seat = member.link().seat();
        boolean voted = member.entry != null && member.entry.votes;
        member.entry = new Entry();
        member.entry.votes = voted;
        member.entry.verifier = seat == null ? null : Wait.verifierOf(Wait.secretOf(seat.secrets.ticket()));
        highestId = epoch == 0 ? Math.max(highestId, member.id) : highestId;
        noteChange();
    }

    void depart(Player member, LeaveCause cause) {
        if (cause == LeaveCause.LEFT) {
            voters.forget(member.id);
        }
        rotation.begin();
    }

    /** The ids of another router mean nothing in a session that has moved, so it gives out its own. */
    void renumber(Player joiner) {
        if (epoch != 0) {
            do {
                highestId = highestId % Protocol.MAX_NETWORK_ID + 1;
            } while (isTaken(highestId));
            joiner.renumber(highestId);
        }
    }

    /** Adds a frame for one member, or for all but that one. */
    void addNotice(int member, boolean only, RouterMessage message, FrameHeader frame) {
        boolean store = message instanceof StateMessage.Changes;
        if (store && noticeBytes > EVENT_BYTES) {
            publish(false, false);
        }
        changed |= !store && !(message instanceof StateMessage.Outcome || message instanceof RouterMessage.Failure);
        begin();
        notices.add(new Event.Notice(member, only, SecretBytes.of(frame.array())));
        noticeBytes += frame.frameSize();
    }

    /** Sends the event that has been gathered, if any. */
    void flush() {
        if (open) {
            open = false;
            publish(changed, false);
            changed = false;
            sender = 0;
            position = 0;
        }
    }

    /** Returns whether it needs further ticks. */
    boolean tick(SessionRegistry registry) {
        journals.loop.attendTo(session.members()[0].link());
        flush();
        if (rotation.tick()) {
            registry.update(session);
            flush();
        }
        if (voters.tick(session.members(), journals.loop)) {
            publish(true, false);
        }
        if (mark.tick(session.members(), session.rules().maxLagBytes() > 0)) {
            publish(false, true);
        }
        return mark.isPending() || voters.isPending(session.members()) || rotation.isPending();
    }

    Lineup lineup() {
        List<Lineup.Successor> successors = new ArrayList<>();
        if (embedded) {
            Arrays.stream(session.members())
                    .filter(Voters::mayVote)
                    .sorted(Comparator.comparing(member -> member.away))
                    .forEach(member -> Optional.ofNullable(member.standby)
                            .ifPresent(router -> successors.add(new Lineup.Successor(member.id, router))));
        } else {
            journals.succession
                    .successors(session.id)
                    .forEach(router -> successors.add(new Lineup.Successor(0, router)));
        }
        return new Lineup(
                rotation.ids(),
                voters.quorum(session.members()),
                embedded,
                successors.subList(0, Math.min(successors.size(), Lineup.MAX_SUCCESSORS)));
    }

    void checkSuccessors() {
        if (!lineup().equals(toldLineup)) {
            noteChange();
        }
    }

    /** Whether a member has taken its backlog up to a position. If not, it is asked to say when it has. */
    static boolean hasReceived(Player member, long end, LoopState loop) {
        Heartbeat heartbeat = member.link().heartbeat();
        Connection connection = member.link().connection();
        if (heartbeat == null || heartbeat.state.acknowledged() >= end) {
            return true;
        }
        if (connection != null && member.link().backlog.sent() >= end) {
            heartbeat.state.askAfter(member.link().backlog.sent());
            loop.writeSoon(connection);
        }
        return false;
    }

    private void begin() {
        if (!open) {
            open = true;
            journals.loop.afterOperation(this::flush);
        }
        PlayerLink link = journals.loop.sender();
        Player cause = link == null ? null : Player.of(link);
        if (cause != null && session.equals(cause.session) && cause.entry != null && cause.entry.introduced) {
            sender = cause.id;
            position = (int) routedOf(cause.link());
        }
    }

    private void publish(boolean withChanges, boolean isMark) {
        if (session.journal() == null) {
            return;
        }
        Player[] members = session.members();
        List<Player> newcomers = withChanges
                ? Arrays.stream(members)
                        .filter(member -> !member.entry().introduced)
                        .toList()
                : List.of();
        boolean newVoters = withChanges && voters.update(members);
        boolean newIds = withChanges && (toldLineup == null || !toldLineup.ids().equals(rotation.ids()));
        Player owner = session.owner();
        Event event = new Event(
                ++number,
                epoch,
                sender,
                position,
                isMark ? mark.number() : 0,
                owner == null ? 0 : owner.id,
                session.rules().authority(),
                isMark || !newcomers.isEmpty() ? positions() : Map.of(),
                newcomers.stream().map(member -> member.id).toList(),
                withChanges ? changedLineup() : null,
                withChanges ? changedRecords() : Map.of(),
                List.copyOf(notices));
        notices.clear();
        noticeBytes = 0;
        FrameHeader frame = event.toFrame();
        journals.control.share(session, member -> member.entry().introduced, frame, true);
        newcomers.forEach(newcomer -> introduce(newcomer, event));
        if (newVoters) {
            Arrays.stream(members)
                    .forEach(member ->
                            member.entry().votersEnd = member.link().backlog.end());
        }
        if (newIds) {
            rotation.onAnnounced();
        }
        if (isMark) {
            mark.moveTo(number, members);
        } else {
            count(frame.frameSize());
        }
    }

    private void introduce(Player newcomer, Event event) {
        journals.control.deliver(
                newcomer.link(),
                event.asFirst(Objects.requireNonNull(toldLineup), told).toFrame());
        newcomer.entry().introduced = true;
        newcomer.entry().firstEventEnd = newcomer.link().backlog.end();
    }

    private @Nullable Lineup changedLineup() {
        Lineup before = toldLineup;
        toldLineup = lineup();
        return toldLineup.equals(before) ? null : toldLineup;
    }

    private Map<Integer, SecretBytes> changedRecords() {
        Map<Integer, SecretBytes> before = told;
        told = SessionImage.recordsOf(session, this);
        Map<Integer, SecretBytes> changes = new LinkedHashMap<>(told);
        before.forEach((key, record) -> {
            changes.putIfAbsent(key, SecretBytes.EMPTY);
            changes.remove(key, record);
        });
        return changes;
    }

    private Map<Integer, Long> positions() {
        Map<Integer, Long> positions = new LinkedHashMap<>();
        Arrays.stream(session.members()).forEach(member -> positions.put(member.id, routedOf(member.link())));
        return positions;
    }

    private boolean isTaken(int id) {
        return session.applicants.find(id) != null
                || Arrays.stream(session.members()).anyMatch(member -> member.id == id);
    }

    private static long routedOf(PlayerLink link) {
        Connection connection = link.connection();
        Heartbeat heartbeat = link.heartbeat();
        return connection != null ? connection.routed() : heartbeat == null ? 0 : heartbeat.state.taken();
    }
}
