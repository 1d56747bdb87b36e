package dev.waystation.router.client.internal.session;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.FleetMessage.Addresses;
import dev.waystation.protocol.internal.message.SurvivalMessage;
import dev.waystation.protocol.internal.message.SurvivalRequest.Wait;
import dev.waystation.protocol.internal.recovery.Event;
import dev.waystation.protocol.internal.recovery.Lineup;
import dev.waystation.protocol.internal.recovery.Report;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.internal.api.Reasons;
import dev.waystation.router.client.internal.link.ClientSettings;
import dev.waystation.router.client.internal.link.Destination;
import dev.waystation.router.client.internal.link.Outage;
import dev.waystation.router.client.internal.link.ResumableLink;
import dev.waystation.router.client.internal.link.RoutePlanner;
import dev.waystation.router.client.internal.link.RouterInfo;
import dev.waystation.router.client.internal.recovery.Ballot;
import dev.waystation.router.client.internal.recovery.MemberLog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A member's part in the life of a session that outlives its router. It keeps the log, and while the link is down it visits the
 * successors, commits to one, and moves the link there. Guarded by the link. A visit's monitor comes before that one, so
 * nothing here calls a visit that has started.
 */
final class Recovery {
    /** Hears that the session is on another router, before the link resumes there. */
    interface Listener {
        void onMoved(RouterInfo router, InviteAddresses addresses, SurvivalMessage.Moved moved);
    }

    /** Where a successor is, its place in this member's list, and the member in whose game it runs, or 0. */
    record Successor(RouterAddress address, int rank, int host) {}

    private static final long TICK_NANOS = MILLISECONDS.toNanos(50);
    private static final long UNREACHABLE_PAUSE_NANOS = MILLISECONDS.toNanos(200);

    /** A refusal may count against this address as a wrong guess. */
    private static final long REFUSED_PAUSE_NANOS = SECONDS.toNanos(2);

    final MemberLog log;
    final int self;
    private final ResumableLink link;
    private final ClientSettings settings;
    private final @Nullable Credentials credentials;
    private final @Nullable Standby standby;
    private final SessionClock clock;
    private final Listener listener;
    private final Ballot ballot = new Ballot();
    private final Map<RouterAddress, SuccessorVisit> visits = new HashMap<>();
    private final Map<RouterAddress, Long> nextVisitAt = new HashMap<>();

    /** The one that has this member's report, and has yet to say what came of it. */
    private @Nullable SuccessorVisit chosen;

    /** The first choice first. One that can be reached in several ways is there once for each. */
    private List<Successor> successors = List.of();

    private boolean ticking;
    private boolean runsRouter;

    Recovery(
            SurvivalMessage.Surviving notice,
            ResumableLink link,
            ClientSettings settings,
            @Nullable Credentials credentials,
            @Nullable Standby standby,
            SessionClock clock,
            Listener listener) {
        this.self = notice.you();
        this.log = new MemberLog(self, settings.bounds().waitingBytes());
        this.link = link;
        this.settings = settings;
        this.credentials = credentials;
        this.standby = standby;
        this.clock = clock;
        this.listener = listener;
    }

    /** Returns the frames in an event that are for this member. */
    List<byte[]> onEvent(Event event) throws PayloadException {
        if (log.lineup() == null) {
            ballot.enter(event.epoch());
        }
        List<byte[]> frames = new ArrayList<>();
        if (log.add(event)) {
            event.notices().stream()
                    .filter(notice -> notice.isFor(self))
                    .forEach(notice -> frames.add(notice.frame().bytes()));
            link.keepSentFrom(log.sentFrom());
            if (event.lineup() != null) {
                successors = findSuccessors();
                // One that is left from the last outage may be to a player who has departed since, and is not to get
                // the new id.
                endVisits();
            }
        }
        if (standby != null && !requireNonNull(log.lineup()).embedded()) {
            standby.dismiss();
        }
        return frames;
    }

    /** Whether there is anywhere for the session to go on. */
    boolean isPossible() {
        return !runsRouter && link.ticket().isPresent() && !successors.isEmpty();
    }

    /** An address of the session's router, followed by those of the others in its fleet, and if wanted by the players' own. */
    RouterAddress orSuccessors(RouterAddress router, boolean ofPlayers) {
        RouterAddress all = router;
        for (Successor successor : successors) {
            boolean wanted = successor.host == 0 ? !successor.address.equals(link.home()) : ofPlayers;
            all = wanted && !all.each().contains(successor.address) ? all.or(successor.address) : all;
        }
        return all;
    }

    private List<Successor> findSuccessors() {
        Lineup lineup = requireNonNull(log.lineup());
        List<Successor> all = new ArrayList<>();
        int rank = 0;
        for (Lineup.Successor successor : lineup.successors()) {
            for (RouterAddress address : addressesOf(successor)) {
                all.add(new Successor(address, rank, successor.host()));
            }
            rank++;
        }
        // Last, since the other routers of a fleet are running already.
        if (!lineup.embedded()) {
            all.add(new Successor(link.home(), rank, 0));
        }
        return all;
    }

    void onInterrupted() {
        if (!ticking && isPossible()) {
            ticking = true;
            settings.platform().after(TICK_NANOS / 2, this::tick);
        }
    }

    /** What to tell a successor now. Null once that visit has no more purpose. */
    @Nullable
    Wait wordFor(SuccessorVisit visit) {
        synchronized (link) {
            if (!isCurrent(visit)) {
                return null;
            }
            Lineup lineup = requireNonNull(log.lineup());
            return new Wait(
                    lineup.ids(),
                    self,
                    Wait.secretOf(link.ticket().orElseThrow(IllegalStateException::new)),
                    ballot.epoch(),
                    log.firstNumber(),
                    log.lastNumber(),
                    ballot.promisedRound(),
                    visit.successor.rank,
                    visit.successor.host,
                    link.outage() == Outage.CERTAIN,
                    lineup.quorum());
        }
    }

    /** Returns the report with which this member commits, or null if it does not. */
    @Nullable
    Report onProposal(SuccessorVisit visit, SurvivalMessage.Propose proposal) {
        synchronized (link) {
            if (!isCurrent(visit) || chosen != null || !ballot.commit(proposal)) {
                return null;
            }
            chosen = visit;
            link.allowResumes(false);
            long micros = NANOSECONDS.toMicros(clock.time(settings.platform().nanoTime()));
            return log.report(proposal, ballot.epoch(), micros, link.sentSince(log.sentFrom()));
        }
    }

    void onWithdrawn(SuccessorVisit visit, SurvivalMessage.Withdraw notice) {
        synchronized (link) {
            ballot.onWithdrawn(notice.epoch());
            chosen = visit.equals(chosen) ? null : chosen;
            link.allowResumes(!ballot.isBound());
            link.noteRefusal(notice.reason().text());
        }
    }

    void onMoved(SuccessorVisit visit, RouterInfo router, InviteAddresses addresses, SurvivalMessage.Moved moved)
            throws PayloadException {
        synchronized (link) {
            if (!isCurrent(visit) || !visit.equals(chosen)) {
                return;
            }
            if (moved.taken() < log.sentFrom()) {
                throw new PayloadException("it asks for what was stable");
            }
            link.moveTo(router.address(), moved);
            ballot.enter(moved.epoch());
            log.onMoved(moved.founders());
            successors = findSuccessors();
            endVisits();
            if (standby != null && visit.successor.host == self) {
                runsRouter = true;
                standby.takeOver();
            }
            listener.onMoved(router, addresses, moved);
        }
    }

    void onVisitEnded(SuccessorVisit visit, Reason reason) {
        synchronized (link) {
            if (!visits.remove(visit.successor.address, visit)) {
                return;
            }
            boolean refused = reason.kind() != Reason.Kind.UNREACHABLE
                    && reason.kind() != Reason.Kind.ROUTER_LOST
                    && reason.kind() != Reason.Kind.ROUTER_STOPPED
                    && reason.kind() != Reason.Kind.TIMED_OUT;
            long pause = refused ? REFUSED_PAUSE_NANOS : UNREACHABLE_PAUSE_NANOS;
            nextVisitAt.put(visit.successor.address, settings.platform().nanoTime() + pause);
            if (refused) {
                link.noteRefusal(reason.message());
            }
            if (visit.equals(chosen)) {
                chosen = null;
                if (reason.kind() == Reason.Kind.SEAT_LOST) {
                    link.finish(Reasons.of(Reason.Kind.ROUTER_LOST, reason.message()));
                }
            }
        }
    }

    private void tick() {
        synchronized (link) {
            ticking = link.isInterrupted();
            if (!ticking) {
                endVisits();
                return;
            }
            long now = settings.platform().nanoTime();
            for (Successor successor : link.outage() == Outage.BRIEF ? List.<Successor>of() : successors) {
                if (!visits.containsKey(successor.address)
                        && now - nextVisitAt.getOrDefault(successor.address, now) >= 0) {
                    Destination destination = successor.host == self && standby != null
                            ? standby.ownRouter()
                            : Destination.remote(successor.address);
                    SuccessorVisit visit = new SuccessorVisit(this, successor, destination, settings, credentials);
                    visits.put(successor.address, visit);
                    visit.start();
                }
            }
            settings.platform().after(TICK_NANOS, this::tick);
        }
    }

    private boolean isCurrent(SuccessorVisit visit) {
        return link.isInterrupted() && visit.equals(visits.get(visit.successor.address));
    }

    private void endVisits() {
        visits.values().forEach(SuccessorVisit::endSoon);
        visits.clear();
        nextVisitAt.clear();
        chosen = null;
    }

    /** A fleet's router is dialled in the way that this link is, and a player's in every way that it has named. */
    private List<RouterAddress> addressesOf(Lineup.Successor successor) {
        List<RouterAddress> addresses = new ArrayList<>();
        List<WireString> texts = successor.router().all();
        int ways = successor.host() == 0 || successor.host() == self ? 1 : texts.size();
        for (int way = 0; way < ways; way++) {
            try {
                Addresses choice = successor.host() == 0 ? successor.router() : new Addresses(List.of(texts.get(way)));
                addresses.add(RoutePlanner.choose(choice, link.address()));
            } catch (PayloadException undiallable) {
                // A form that only a later version knows is no successor for this one.
            }
        }
        return addresses;
    }
}
