package dev.waystation.router.core.internal.recovery;

import static dev.waystation.protocol.internal.message.ErrorCode.INVALID_MESSAGE;
import static dev.waystation.protocol.internal.message.ErrorCode.SEAT_LOST;
import static dev.waystation.router.core.internal.session.RequestRefusedException.check;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.SurvivalMessage;
import dev.waystation.protocol.internal.message.SurvivalMessage.Propose;
import dev.waystation.protocol.internal.message.SurvivalMessage.Withdraw;
import dev.waystation.protocol.internal.message.SurvivalRequest;
import dev.waystation.protocol.internal.message.SurvivalRequest.Wait;
import dev.waystation.protocol.internal.recovery.Event;
import dev.waystation.protocol.internal.recovery.GameMessage;
import dev.waystation.protocol.internal.recovery.Report;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.port.CloseCause;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.port.Epoch;
import dev.waystation.router.core.internal.port.EventLog;
import dev.waystation.router.core.internal.port.Succession.Verdict;
import dev.waystation.router.core.internal.session.ControlSender;
import dev.waystation.router.core.internal.session.GuessThrottle;
import dev.waystation.router.core.internal.session.Journal;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import dev.waystation.router.core.internal.session.RouterSession;
import dev.waystation.router.core.internal.session.SessionRebuilder;
import dev.waystation.router.core.internal.session.SessionRebuilder.Plan;
import dev.waystation.router.core.internal.session.SessionRequests;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Serves the members of sessions that have lost their routers. They come as visitors, on connections that were let in like any
 * other, and leave with a token with which to resume.
 */
public final class Recoveries {
    private interface Step {
        void run() throws RequestRefusedException, PayloadException;
    }

    /** Each answer takes a fleet a second or two, and the router that has died holds its sessions for a little longer. */
    private static final int FENCE_TRIES = 3;

    /** A quorum has three lists of members. */
    private static final int MAX_QUORUM_IDS = 3 * Journal.MAX_MEMBERS;

    private static final WireString WITHDRAWN = WireString.cut("its last attempt failed", Protocol.MAX_REASON_BYTES);

    private final SessionRequests sessions;
    private final SessionRebuilder rebuilder;
    private final LoopState loop;
    private final RandomGenerator random;
    private final Connections connections;
    private final ControlSender control;
    private final Counters counters;
    private final EventLog log;
    private final GuessThrottle throttle;
    private final Quota quota;
    private final Admissions admissions;
    private final Withdrawals withdrawals = new Withdrawals();
    private final Map<Player, Visit> visits = new LinkedHashMap<>();
    private final Gatherings gatherings = new Gatherings();

    public Recoveries(
            SessionRequests sessions,
            SessionRebuilder rebuilder,
            LimitsInForce limits,
            LoopState loop,
            RandomGenerator random,
            GuessThrottle throttle,
            Connections connections,
            ControlSender control,
            Counters counters,
            EventLog log) {
        this.sessions = sessions;
        this.rebuilder = rebuilder;
        this.loop = loop;
        this.random = random;
        this.connections = connections;
        this.control = control;
        this.counters = counters;
        this.log = log;
        this.throttle = throttle;
        this.quota = new Quota(limits.get(Limit.MEMORY));
        this.admissions = new Admissions(rebuilder, quota, throttle, connections, control);
    }

    /** How many sessions are gathering here. */
    public int count() {
        return gatherings.count();
    }

    /** For WAIT and REPORT. */
    public void handle(Player visitor, FrameType kind, PayloadReader payload)
            throws RequestRefusedException, PayloadException {
        try {
            sessions.signIns.requireAccount(SessionRequests.unseated(visitor));
            if (kind == FrameType.WAIT) {
                onWait(visitor, Wait.read(payload.allowing(MAX_QUORUM_IDS)));
            } else {
                onPart(visitor, SurvivalRequest.ReportPart.read(payload));
            }
        } catch (RequestRefusedException | PayloadException refusal) {
            counters.increment(Counter.REFUSED_RECOVERIES);
            throw refusal;
        }
    }

    public boolean needsTicks() {
        return !visits.isEmpty() || gatherings.count() > 0 || admissions.needsTicks();
    }

    public void tick() {
        gatherings.all().forEach(this::advance);
        visits.entrySet().removeIf(each -> {
            // A commitment outlasts the connection that brought it, and is charged for as long.
            Gathering gathering = each.getValue().gathering;
            boolean over = !each.getKey().link().isServed() && (gathering == null || gathering.attempt == null);
            if (over) {
                each.getValue().end();
            }
            return over;
        });
        admissions.tick();
    }

    private void onWait(Player visitor, Wait word) throws RequestRefusedException {
        Visit visit = visits.get(visitor);
        if (visit == null) {
            visit = new Visit(word, quota.shareOf(visitor.address(), () -> evict(visitor)));
            visit.update(word);
            visits.put(visitor, visit);
            withdrawals
                    .missedBy(word)
                    .ifPresent(epoch -> control.send(visitor, ControlSender.UNASKED, new Withdraw(epoch, WITHDRAWN)));
        }
        check(visit.word.member() == word.member(), INVALID_MESSAGE, "a connection can wait for one seat only");
        visit.update(word);
        RouterSession session = sessions.journals.find(word.ids());
        if (session != null) {
            long epoch = requireNonNull(session.epoch()).number();
            // Anyone else has a token for this router already, and resumes with that.
            if (word.epoch() < epoch) {
                admissions.requireSeat(session, visitor, word);
                control.send(visitor, ControlSender.UNASKED, new Propose(epoch, true, 0, 0, 0));
            }
            return;
        }
        Gathering gathering = gatherings.join(visitor, visit, loop.now());
        Attempt attempt = gathering.attempt;
        if (attempt == null) {
            advance(gathering);
        } else if (!attempt.closed) {
            control.send(visitor, ControlSender.UNASKED, attempt.ask(word));
        }
    }

    private void onPart(Player visitor, SurvivalRequest.ReportPart part)
            throws RequestRefusedException, PayloadException {
        Visit visit = visits.get(visitor);
        if (visit == null) {
            throw new RequestRefusedException(INVALID_MESSAGE, "say WAIT first");
        }
        visit.makeRoomFor(part);
        RouterSession session = sessions.journals.find(visit.word.ids());
        if (session != null && requireNonNull(session.epoch()).number() == part.epoch()) {
            admissions.requireSeat(session, visitor, visit.word);
            Report report = visit.add(part);
            if (report != null) {
                admissions.admit(session, visitor, visit.word, report);
            }
            return;
        }
        Gathering gathering = visit.gathering;
        Attempt attempt = gathering == null ? null : gathering.attempt;
        if (gathering == null || attempt == null || attempt.epoch != part.epoch()) {
            return; // It has been withdrawn meanwhile.
        }
        Report report = visit.add(part);
        attempt.noteProgress(loop.now());
        if (report != null) {
            long startedAt = loop.clock() - MICROSECONDS.toNanos(report.timeMicros());
            Gathering.Waiter waiter = new Gathering.Waiter(visitor, visit.word);
            attempt.commitments.putIfAbsent(report.member(), new Attempt.Commitment(waiter, report, startedAt));
            advance(gathering);
        }
    }

    /** Another address needs the memory. The visitor may come again. */
    private void evict(Player visitor) {
        Visit visit = requireNonNull(visits.remove(visitor));
        visit.end();
        Gathering gathering = visit.gathering;
        String why = "the router needs the memory for other sessions";
        if (gathering != null && gathering.attempt != null) {
            withdraw(gathering, gathering.attempt, why);
        }
        if (visitor.link().isServed()) {
            connections.close(visitor.link(), CloseCause.OUT_OF_MEMORY, why);
        }
    }

    private void advance(Gathering gathering) {
        gathering.waiters.values().removeIf(waiter -> !waiter.visitor().link().isServed());
        Attempt attempt = gathering.attempt;
        if (attempt != null) {
            if (!attempt.closed) {
                decide(gathering, attempt);
            }
        } else if (gathering.waiters.isEmpty()) {
            gatherings.remove(gathering);
            // Members also wait where they are not needed, and whenever their own line is down.
            if (gathering.hasTried()) {
                counters.increment(Counter.RECOVERIES_FAILED);
                log.log(EventLog.Topic.RECOVERY, () -> "the members of a session have stopped waiting for it here");
            }
        } else if (gathering.isDue(loop.now())) {
            Attempt begun = gathering.begin(random.nextInt(), loop.now());
            gathering
                    .waiters
                    .values()
                    .forEach(waiter -> control.send(waiter.visitor(), ControlSender.UNASKED, begun.ask(waiter.word())));
        }
    }

    private void decide(Gathering gathering, Attempt attempt) {
        boolean complete = attempt.isComplete(gathering.waiters.keySet(), loop.now());
        if (attempt.hasLost(gathering.waiters.values())
                || (complete && gathering.canAffordRetry() && attempt.leavesBehind(gathering.waiters))) {
            withdraw(gathering, attempt, "members have committed to another successor, or gone");
        } else if (complete) {
            conclude(gathering, attempt);
        }
    }

    private void conclude(Gathering gathering, Attempt attempt) {
        orWithdraw(gathering, attempt, () -> {
            Merge merge = attempt.merge(throttle, quota.maxElements());
            Plan plan = attempt.plan(merge, rebuilder.read(merge.state()));
            rebuilder.requireRoom(plan);
            InviteCode code = rebuilder.codeFor(plan.image());
            fence(gathering, attempt, merge, plan, code, FENCE_TRIES);
        });
    }

    private void fence(Gathering gathering, Attempt attempt, Merge merge, Plan plan, InviteCode code, int tries) {
        Epoch epoch = new Epoch(plan.ids(), plan.epoch());
        sessions.journals
                .succession()
                .fence(
                        epoch,
                        code,
                        verdict -> orWithdraw(gathering, attempt, () -> {
                            if (verdict == Verdict.NOT_NOW && tries > 1) {
                                fence(gathering, attempt, merge, plan, code, tries - 1);
                                return;
                            }
                            check(verdict != Verdict.OVERTAKEN, SEAT_LOST, "it has gone on at another router");
                            check(
                                    verdict != Verdict.NOT_NOW,
                                    SEAT_LOST,
                                    "the fleet's database is away, or its router still runs");
                            start(gathering, attempt, merge, plan, verdict == Verdict.GRANTED ? code : null);
                        }));
    }

    /** Takes a step unless the attempt is over. Whatever goes wrong in it, the members are not left committed. */
    private void orWithdraw(Gathering gathering, Attempt attempt, Step step) {
        String failure = "the router has failed";
        try {
            if (attempt.equals(gathering.attempt)) {
                step.run();
            }
            failure = null;
        } catch (RequestRefusedException | PayloadException e) {
            failure = String.valueOf(e.getMessage());
        } finally {
            if (failure != null && attempt.equals(gathering.attempt)) {
                withdraw(gathering, attempt, failure);
            }
        }
    }

    private void start(Gathering gathering, Attempt attempt, Merge merge, Plan plan, @Nullable InviteCode code)
            throws RequestRefusedException {
        boolean wanted = gathering.waiters.values().stream()
                .anyMatch(waiter -> waiter.visitor().link().isServed());
        check(wanted && sessions.journals.find(plan.ids()) == null, SEAT_LOST, "nobody waits for it any more");
        List<Integer> founders = plan.seats().keySet().stream()
                .filter(member -> merge.isFounder(member)
                        && requireNonNull(plan.seats().get(member)).visitor() != null)
                .toList();
        RouterSession session = rebuilder.rebuild(plan, code, empty -> catchUp(empty, merge));
        gathering.attempt = null;
        gatherings.remove(gathering);
        admissions.open(session, merge.history(), founders, plan.sponsor());
        counters.increment(Counter.RECOVERIES);
        log.log(
                EventLog.Topic.RECOVERY,
                () -> "%s goes on here after %s ms, in round %s, with %s of its %s members"
                        .formatted(
                                session,
                                NANOSECONDS.toMillis(loop.now() - gathering.since),
                                SurvivalMessage.roundOf(plan.epoch()),
                                founders.size(),
                                plan.seats().size()));
        for (Attempt.Commitment commitment : attempt.commitments.values()) {
            Player visitor = commitment.waiter().visitor();
            try {
                admissions.admit(session, visitor, commitment.waiter().word(), commitment.report());
            } catch (RequestRefusedException | PayloadException e) {
                control.refuse(
                        visitor.link(),
                        FrameType.REPORT,
                        ControlSender.UNASKED,
                        new RequestRefusedException(SEAT_LOST, String.valueOf(e.getMessage())));
            }
        }
    }

    private long catchUp(RouterSession session, Merge merge) {
        long bytes = 0;
        for (Merge.Delivery delivery : merge.deliveries) {
            FrameHeader frame = delivery.entry() instanceof Event event
                    ? event.toFrame()
                    : ((GameMessage) delivery.entry()).toFrame();
            control.share(session, member -> merge.lacks(member.id, delivery), frame, true);
            bytes += frame.frameSize();
        }
        return bytes;
    }

    private void withdraw(Gathering gathering, Attempt attempt, String why) {
        withdrawals.add(gathering.ids, attempt.epoch);
        counters.increment(Counter.REFUSED_RECOVERIES);
        if (gathering.abandon(loop.now())) {
            log.log(
                    EventLog.Topic.RECOVERY,
                    () -> "a session could not be formed again here: " + Printable.escape(why));
        }
        Withdraw notice = new Withdraw(attempt.epoch, WireString.cut(why, Protocol.MAX_REASON_BYTES));
        for (Gathering.Waiter waiter : gathering.waiters.values()) {
            Optional.ofNullable(visits.get(waiter.visitor())).ifPresent(Visit::dropReport);
            control.send(waiter.visitor(), ControlSender.UNASKED, notice);
        }
    }
}
