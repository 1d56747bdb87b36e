package dev.waystation.relay.hub;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.HubMessage.Answer;
import dev.waystation.protocol.relay.HubMessage.DockNews;
import dev.waystation.protocol.relay.HubMessage.Docks;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.relay.internal.ledger.LedgerState;
import dev.waystation.relay.internal.ledger.Verdict;
import dev.waystation.relay.internal.transport.TransportLink;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The hub's end of one connection. It queues no messages, only marks of what has changed since the last poll. */
final class HubLink implements TransportLink {
    private enum State {
        AWAITING_HELLO,
        GREETED,
        CLOSED
    }

    private final Hub hub;
    private final String owner;
    private final ReportStore.Subscription reports;

    @GuardedBy("hub")
    private final Set<String> changedPresences = new LinkedHashSet<>();

    @GuardedBy("hub")
    private State state = State.AWAITING_HELLO;

    /** The one message that waits: a prompt, an answer or the farewell. The player makes one call at a time. */
    @GuardedBy("hub")
    private @Nullable HubMessage reply = new HubMessage.WhoIsThere();

    @GuardedBy("hub")
    private @Nullable Docks sentDocks;

    @GuardedBy("hub")
    private long checkedRevision;

    /** Null unless the player's hello has shown that their game can read such news. */
    @GuardedBy("hub")
    private @Nullable DockNews sentNews;

    @GuardedBy("hub")
    private long checkedNews;

    @GuardedBy("hub")
    private boolean reported;

    @GuardedBy("hub.journal")
    private long lastCall;

    @GuardedBy("hub.journal")
    private Verdict lastVerdict = Verdict.DONE;

    private volatile boolean away;

    HubLink(Hub hub, String owner) {
        this.hub = hub;
        this.owner = owner;
        this.reports = hub.store.subscribeExcept(owner);
    }

    @Override
    public String owner() {
        return owner;
    }

    @Override
    public String world() {
        return hub.world;
    }

    @Override
    public void send(PlayerMessage message) {
        if (message instanceof PlayerMessage.Call call) {
            answer(call);
        } else if (message instanceof PlayerMessage.Report report) {
            accept(report.report());
        } else if (message instanceof PlayerMessage.Refresh refresh && admits(false)) {
            refresh(refresh.revision());
        }
    }

    /** Whether the link takes a message now. Before a hello it asks for one instead. */
    private boolean admits(boolean hello) {
        synchronized (hub) {
            if (state == State.AWAITING_HELLO && !hello) {
                reply = new HubMessage.WhoIsThere();
                return false;
            }
            return state != State.CLOSED;
        }
    }

    private void refresh(long revision) {
        try {
            // A request whose write was not confirmed may have landed, and must not lie hidden until the next one.
            hub.journal.resolveDoubt();
        } catch (IOException e) {
            return; // The player asks again in a second.
        }
        synchronized (hub) {
            if (sentDocks != null && revision < sentDocks.revision()) {
                sentDocks = null;
            }
        }
    }

    private void accept(CraftReport report) {
        synchronized (hub) {
            if (!admits(false)) {
                return;
            }
            if (report.owner().equals(owner)) {
                storeReport(report);
                advanceFrontier(report.subspaceTime());
            } else {
                end(new Refusal(Refusal.Cause.CLOSED, "Your game sent a report in another player's name."));
            }
        }
    }

    @Override
    public boolean storeReport(CraftReport report) {
        synchronized (hub) {
            assert state != State.AWAITING_HELLO && report.owner().equals(owner) : "a report came before its hello";
            if (state == State.CLOSED) {
                return false;
            }
            if (!reported) {
                // A player may come back from a save that is older than their last report.
                hub.store.forget(owner);
                hub.commands.accounts.hasStarted(owner);
                reported = true;
            }
            return hub.store.report(report);
        }
    }

    @Override
    public boolean isGreeted() {
        synchronized (hub) {
            return state == State.GREETED;
        }
    }

    @Override
    public void moveDelayed(long dockId) {
        hub.commands.deadlines.moveDelayed(owner, dockId);
    }

    @Override
    public void advanceFrontier(Instant time) {
        hub.journal.advanceFrontier(time);
    }

    /**
     * The journal's lock spans the check that the link is open, the write and the greeting. So a link that has been replaced
     * writes nothing after its successor's hello, and nobody reclaims from an owner whose hello has been accepted.
     */
    private void answer(PlayerMessage.Call call) {
        boolean hello = call.command() instanceof Command.Hello;
        synchronized (hub.journal) {
            if (!admits(hello) || call.number() < lastCall) {
                return;
            }
            boolean isNew = call.number() > lastCall;
            if (isNew) {
                lastVerdict = decide(call.command());
                lastCall = call.number();
            }
            synchronized (hub) {
                if (state == State.CLOSED) {
                    return;
                }
                if (isNew && call.command() instanceof Command.Hello greeting && lastVerdict.refusal() == null) {
                    sentNews = greeting.save() == null ? null : DockNews.NONE;
                    checkedNews = -1;
                    state = State.GREETED;
                    changedPresences.addAll(hub.journal.owners());
                    reports.replay();
                    hub.admit(this);
                }
                sentDocks = hub.commands.docksFor(owner, hub.journal.state());
                reply = new Answer(
                        lastCall,
                        lastVerdict.refusal(),
                        sentDocks,
                        lastVerdict.startAt(),
                        lastVerdict.moveFloor(),
                        lastVerdict.recovered());
            }
        }
    }

    private Verdict decide(Command command) {
        try {
            return hub.commands.decide(owner, command);
        } catch (IOException e) {
            return Verdict.refused(Refusal.Cause.STORAGE_FAILED, "The hub could not save its ledger. Try again.");
        }
    }

    @Override
    public @Nullable HubMessage poll() {
        synchronized (hub) {
            HubMessage next = pollExceptReports();
            CraftReport report = next == null && state == State.GREETED ? reports.poll() : null;
            return report == null ? next : new HubMessage.Report(report);
        }
    }

    @Override
    public @Nullable HubMessage pollExceptReports() {
        synchronized (hub) {
            HubMessage next = reply;
            reply = null;
            if (next != null || state != State.GREETED) {
                return next;
            }
            next = changedDocks();
            next = next != null ? next : changedNews();
            return next != null ? next : changedPresence();
        }
    }

    @Override
    public boolean hasReport() {
        return reports.hasNext();
    }

    @Override
    public @Nullable CraftReport pollReport() {
        return reports.poll();
    }

    @GuardedBy("hub")
    private @Nullable Docks changedDocks() {
        LedgerState ledger = hub.journal.state();
        if (sentDocks != null && checkedRevision == ledger.revision()) {
            return null;
        }
        checkedRevision = ledger.revision();
        Docks docks = hub.commands.docksFor(owner, ledger);
        if (sentDocks != null
                && docks.lastMove() == sentDocks.lastMove()
                && docks.docks().equals(sentDocks.docks())) {
            return null;
        }
        sentDocks = docks;
        return docks;
    }

    @GuardedBy("hub")
    private @Nullable DockNews changedNews() {
        LedgerState ledger = hub.journal.state();
        long version = ledger.revision() + hub.commands.deadlines.changes();
        if (sentNews == null || checkedNews == version) {
            return null;
        }
        checkedNews = version;
        DockNews news = hub.commands.newsFor(owner, ledger);
        if (news.equals(sentNews)) {
            return null;
        }
        sentNews = news;
        return news;
    }

    @GuardedBy("hub")
    private @Nullable HubMessage changedPresence() {
        changedPresences.remove(owner);
        if (changedPresences.isEmpty()) {
            return null;
        }
        String other = changedPresences.iterator().next();
        changedPresences.remove(other);
        return hub.presence(other);
    }

    boolean isAway() {
        return away;
    }

    void setAway(boolean away) {
        this.away = away;
    }

    void presenceChanged(String other) {
        synchronized (hub) {
            changedPresences.add(other);
        }
    }

    void end(Refusal reason) {
        synchronized (hub) {
            if (state != State.CLOSED) {
                state = State.CLOSED;
                reply = new HubMessage.Closed(reason);
                reports.close();
                hub.closed(this);
            }
        }
    }

    @Override
    public void close() {
        end(new Refusal(Refusal.Cause.CLOSED, "You have left the shared world."));
    }
}
