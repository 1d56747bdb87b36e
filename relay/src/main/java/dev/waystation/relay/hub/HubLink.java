package dev.waystation.relay.hub;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.HubMessage.Answer;
import dev.waystation.protocol.relay.HubMessage.Docks;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.relay.RelayLink;
import dev.waystation.relay.hub.LedgerStorage.Account;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The hub's end of one connection. It queues no messages, only marks of what has changed since the last poll. */
final class HubLink implements RelayLink {
    boolean greeted;
    boolean away;

    private final Hub hub;
    private final String owner;
    private final ReportStore.Subscription reports;
    private final Set<String> changedPresences = new LinkedHashSet<>();
    /** The one message that waits: a prompt, an answer or the farewell. The player makes one call at a time. */
    private @Nullable HubMessage reply = new HubMessage.WhoIsThere();

    private long lastCall;
    private Verdict lastVerdict = Verdict.DONE;
    private @Nullable Docks sentDocks;
    private long checkedRevision;
    private boolean reported;
    private boolean closed;

    HubLink(Hub hub, String owner) {
        this.hub = hub;
        this.owner = owner;
        this.reports = hub.store.subscribe();
    }

    @Override
    public String owner() {
        return owner;
    }

    @Override
    public void send(PlayerMessage message) {
        synchronized (hub) {
            if (closed) {
                return;
            }
            if (message instanceof PlayerMessage.Call call && (greeted || call.command() instanceof Command.Hello)) {
                answer(call);
            } else if (!greeted) {
                reply = new HubMessage.WhoIsThere();
            } else if (message instanceof PlayerMessage.Report report) {
                accept(report.report());
            } else if (message instanceof PlayerMessage.Refresh refresh) {
                refresh(refresh.revision());
            }
        }
    }

    private void refresh(long revision) {
        try {
            // A request whose write was not confirmed may have landed, and must not lie hidden until the next one.
            hub.journal.resolveDoubt();
        } catch (IOException e) {
            return; // The player asks again in a second.
        }
        if (sentDocks != null && revision < sentDocks.revision()) {
            sentDocks = null;
        }
    }

    private void accept(CraftReport report) {
        if (!report.owner().equals(owner)) {
            end(new Refusal(Refusal.Cause.CLOSED, "Your game sent a report in another player's name."));
            return;
        }
        if (!reported) {
            // A player may come back from a save that is older than their last report.
            hub.store.forget(owner);
            hub.desk.hasStarted(owner);
            reported = true;
        }
        hub.store.report(report);
        hub.journal.advanceFrontier(report.subspaceTime());
    }

    private void answer(PlayerMessage.Call call) {
        if (call.number() < lastCall) {
            return;
        }
        if (call.number() > lastCall) {
            lastVerdict = decide(call.command());
            lastCall = call.number();
        }
        sentDocks = docks();
        reply = new Answer(lastCall, lastVerdict.refusal(), sentDocks, lastVerdict.startAt());
    }

    private Verdict decide(Command command) {
        try {
            Verdict verdict = hub.desk.decide(owner, command);
            if (command instanceof Command.Hello && verdict.refusal() == null) {
                greeted = true;
                changedPresences.addAll(hub.journal.owners());
                reports.replay();
                hub.announce(owner);
            }
            return verdict;
        } catch (IOException e) {
            return Verdict.refused(Refusal.Cause.STORAGE_FAILED, "The hub could not save its ledger. Try again.");
        }
    }

    @Override
    public @Nullable HubMessage poll() {
        synchronized (hub) {
            HubMessage next = reply;
            reply = null;
            if (next != null || closed || !greeted) {
                return next;
            }
            next = changedDocks();
            if (next == null) {
                next = changedPresence();
            }
            return next != null ? next : changedReport();
        }
    }

    private @Nullable Docks changedDocks() {
        if (sentDocks != null && checkedRevision == hub.journal.revision()) {
            return null;
        }
        checkedRevision = hub.journal.revision();
        Docks docks = docks();
        if (sentDocks != null
                && docks.lastMove() == sentDocks.lastMove()
                && docks.docks().equals(sentDocks.docks())) {
            return null;
        }
        sentDocks = docks;
        return docks;
    }

    private Docks docks() {
        Account account =
                Objects.requireNonNullElseGet(hub.journal.account(owner), () -> new Account(owner, "", 0, true));
        return new Docks(
                hub.journal.revision(), account.lastMove(), account.lastMoveAccepted(), hub.desk.docksFor(owner));
    }

    private @Nullable HubMessage changedPresence() {
        changedPresences.remove(owner);
        if (changedPresences.isEmpty()) {
            return null;
        }
        String other = changedPresences.iterator().next();
        changedPresences.remove(other);
        return hub.presence(other);
    }

    private @Nullable HubMessage changedReport() {
        CraftReport report = reports.poll();
        if (report != null && report.owner().equals(owner)) {
            report = reports.poll();
        }
        return report == null ? null : new HubMessage.Report(report);
    }

    void presenceChanged(String other) {
        changedPresences.add(other);
    }

    void end(Refusal reason) {
        if (!closed) {
            closed = true;
            greeted = false;
            reply = new HubMessage.Closed(reason);
            reports.close();
            hub.disconnect(this);
        }
    }

    @Override
    public void close() {
        synchronized (hub) {
            end(new Refusal(Refusal.Cause.CLOSED, "You have left the shared world."));
        }
    }
}
