package dev.waystation.relay.internal.session;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.HubMessage.Answer;
import dev.waystation.protocol.relay.HubMessage.DockNews;
import dev.waystation.protocol.relay.HubMessage.Docks;
import dev.waystation.protocol.relay.HubMessage.Presence;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.protocol.relay.Refusal.Cause;
import dev.waystation.relay.RelayLink;
import dev.waystation.relay.internal.settings.Tuning;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A player's conversation with the hub: calls go one at a time until answered, and its news is mirrored. */
public final class HubSession {
    private static final int MAX_WAITING_REQUESTS = 64;
    /** Keeps a tick finite even while other threads report as fast as it reads. */
    private static final int MAX_MESSAGES_PER_PUMP = 16_384;
    /** How many retry periods, of a second each, the hub has to name everyone that it knows. */
    private static final int ROLL_CALL_RETRIES = 5;

    private record Waiting(Command command, CompletableFuture<Optional<Refusal>> outcome) {
        /** A player can ask again; a hello or a move has nobody to do so. */
        boolean mustSucceed() {
            return !(command instanceof Command.Claim || command instanceof Command.Request);
        }
    }

    public final RemotePlayers others;

    private final RelayLink link;
    private final Supplier<Command.Hello> hello;
    private final long ticksPerRetry;
    private final Deque<Waiting> calls = new ArrayDeque<>();
    private long number = 1;
    private boolean sendDue;
    private long ticks;
    private long rollCallEnds;
    private int greetings;
    private @Nullable Docks docks;
    private @Nullable Instant startAt;
    private @Nullable Refusal ended;
    private DockNews news = DockNews.NONE;
    private @Nullable String announcement;
    private long moveFloor;
    private boolean recovered;

    public HubSession(RelayLink link, Tuning settings, Supplier<Command.Hello> hello) {
        this.link = link;
        this.hello = hello;
        this.others = new RemotePlayers(settings.distinctHandles);
        this.ticksPerRetry = Math.max(1, Math.round(1 / settings.tickSeconds));
        greet();
    }

    public String me() {
        return link.owner();
    }

    /** The newest docks that the hub has sent; null until it has accepted this session. */
    @Nullable
    public Docks docks() {
        return docks;
    }

    /** How often the hub has accepted a hello. After each, it may know nothing of this player's reports. */
    public int greetings() {
        return greetings;
    }

    public boolean idle() {
        return calls.isEmpty() && docks != null;
    }

    @Nullable
    public Refusal ended() {
        return ended;
    }

    @Nullable
    public Instant takeStartAt() {
        Instant time = startAt;
        startAt = null;
        return time;
    }

    /** Whether the hub has given a time to start at, which has yet to be taken. */
    public boolean hasStartAt() {
        return startAt != null;
    }

    public DockNews news() {
        return news;
    }

    public @Nullable String takeAnnouncement() {
        String text = announcement;
        announcement = null;
        return text;
    }

    public long moveFloor() {
        return moveFloor;
    }

    /** True once for each time that the hub has brought its ledger level with this player's save. */
    public boolean takeRecovered() {
        boolean was = recovered;
        recovered = false;
        return was;
    }

    public void report(CraftReport report) {
        link.send(new PlayerMessage.Report(report));
    }

    public CompletableFuture<Optional<Refusal>> request(Command command) {
        if (calls.size() >= MAX_WAITING_REQUESTS) {
            return CompletableFuture.completedFuture(
                    Optional.of(new Refusal(Cause.BUSY, "The hub has not yet answered your earlier requests.")));
        }
        Waiting call = new Waiting(command, new CompletableFuture<>());
        enqueue(call);
        return call.outcome;
    }

    /** Sends a command whose answer nobody waits for. */
    public void tell(Command command) {
        if (command instanceof Command.KeepCopy copy) {
            Waiting inFlight = calls.peek();
            calls.removeIf(call -> !call.equals(inFlight)
                    && call.command instanceof Command.KeepCopy older
                    && older.dockId() == copy.dockId());
        }
        enqueue(new Waiting(command, new CompletableFuture<>()));
    }

    private void enqueue(Waiting call) {
        if (ended != null) {
            call.outcome.complete(Optional.of(ended));
            return;
        }
        sendDue |= calls.isEmpty();
        calls.add(call);
        pump();
    }

    /** Once per tick: reads what has come, and now and then repeats what may have been lost. */
    public void tick() {
        if (++ticks % ticksPerRetry == 0) {
            sendDue = !calls.isEmpty();
            if (calls.isEmpty() && docks != null) {
                link.send(new PlayerMessage.Refresh(docks.revision()));
            }
        }
        pump();
        if (ticks == rollCallEnds) {
            others.endRollCall();
        }
    }

    public void pump() {
        for (int i = 0; i < MAX_MESSAGES_PER_PUMP && ended == null; i++) {
            HubMessage message = link.poll();
            if (message != null) {
                receive(message);
            } else if (sendDue && !calls.isEmpty()) {
                sendDue = false;
                link.send(new PlayerMessage.Call(number, calls.element().command));
            } else {
                return;
            }
        }
    }

    private void receive(HubMessage message) {
        if (message instanceof HubMessage.Report report) {
            others.update(report.report());
        } else if (message instanceof Presence presence) {
            others.update(presence);
        } else if (message instanceof Docks newer && docks != null && newer.revision() >= docks.revision()) {
            docks = newer;
        } else if (message instanceof Answer answer && answer.number() == number && !calls.isEmpty()) {
            finish(answer);
        } else if (message instanceof DockNews latest) {
            news = latest;
        } else if (message instanceof HubMessage.Announcement words) {
            announcement = words.text();
        } else if (message instanceof HubMessage.WhoIsThere) {
            greet();
        } else if (message instanceof HubMessage.Closed closed) {
            end(closed.reason());
        }
    }

    private void greet() {
        if (calls.isEmpty() || !(calls.element().command instanceof Command.Hello)) {
            calls.addFirst(new Waiting(hello.get(), new CompletableFuture<>()));
            number++;
            sendDue = true;
            docks = null;
            news = DockNews.NONE;
        }
    }

    private void finish(Answer answer) {
        Waiting call = calls.element();
        Refusal refusal = answer.refusal();
        number++;
        if (refusal != null && call.mustSucceed()) {
            if (refusal.cause() != Cause.STORAGE_FAILED) {
                end(refusal);
            }
            return;
        }
        calls.remove();
        sendDue = true;
        if (docks == null || answer.docks().revision() >= docks.revision()) {
            docks = answer.docks();
        }
        if (call.command instanceof Command.Hello accepted) {
            greetings++;
            moveFloor = answer.moveFloor();
            recovered |= answer.recovered();
            others.setOwnHandle(accepted.handle());
            startAt = greetings == 1 ? answer.startAt() : startAt;
            others.beginRollCall();
            rollCallEnds = ticks + ROLL_CALL_RETRIES * ticksPerRetry;
        }
        call.outcome.complete(Optional.ofNullable(refusal));
    }

    public void end(Refusal reason) {
        if (ended != null) {
            return;
        }
        ended = reason;
        docks = null;
        news = DockNews.NONE;
        link.close();
        while (!calls.isEmpty()) {
            calls.remove().outcome.complete(Optional.of(reason));
        }
    }
}
