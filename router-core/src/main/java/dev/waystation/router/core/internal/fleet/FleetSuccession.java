package dev.waystation.router.core.internal.fleet;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.message.FleetMessage;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.port.Directory;
import dev.waystation.router.core.internal.port.Directory.FleetRouter;
import dev.waystation.router.core.internal.port.Epoch;
import dev.waystation.router.core.internal.port.Succession;
import dev.waystation.router.core.internal.session.RouterSession;
import dev.waystation.router.core.internal.session.SessionRequests;
import java.util.List;
import java.util.function.Consumer;

/** Lets sessions move within a fleet: it names their successors, has epochs fenced, and gives up a session that has moved on. */
final class FleetSuccession implements Succession, Directory.Listener {
    /** The directory reports once a second, so after this long it hangs. */
    private static final long STALE_NANOS = SECONDS.toNanos(3);

    private final Directory directory;
    private final Advertiser own;
    private final Consumer<Runnable> coreThread;
    private final SessionRequests sessions;
    private final LoopState loop;

    /** Without their loads, which change all the time. */
    private List<FleetRouter> others = List.of();

    private long usableUntil;

    // When the last two good reports came. The directory writes before each.
    private long reportedAt;
    private long reportedBefore;

    FleetSuccession(Directory directory, Advertiser own, Consumer<Runnable> coreThread, Fleet.Core core) {
        this.directory = directory;
        this.own = own;
        this.coreThread = coreThread;
        this.sessions = core.sessions();
        this.loop = core.loop();
        this.reportedAt = loop.now();
        this.reportedBefore = reportedAt;
    }

    @Override
    public List<FleetMessage.Addresses> successors(int session) {
        return Placement.forMove(others, session).stream()
                .map(router -> FleetLists.onWire(router.addresses()))
                .toList();
    }

    @Override
    public boolean canMove() {
        return !others.isEmpty() && !loop.hasPassed(usableUntil);
    }

    @Override
    public boolean hasEntered(long changedAt) {
        return reportedBefore - changedAt > 0;
    }

    @Override
    public void fence(Epoch epoch, InviteCode code, Consumer<Verdict> answer) {
        Token next = epoch.ids().next();
        raise(epoch.ids().current(), epoch, code, first -> {
            if (next == null || first == Verdict.NOT_NOW || first == Verdict.OVERTAKEN) {
                answer.accept(first);
            } else {
                // The old router's entry may have only one of the ids, and under the other it looks like a rival for
                // the code.
                raise(next, epoch, code, second -> answer.accept(second == Verdict.CODE_TAKEN ? first : second));
            }
        });
    }

    private void raise(Token id, Epoch epoch, InviteCode code, Consumer<Verdict> answer) {
        directory.fence(
                new Directory.Fence(SearchTerms.recovery(id), epoch.number()),
                SearchTerms.held(id),
                SearchTerms.code(code),
                verdict -> coreThread.accept(() -> answer.accept(verdict)));
    }

    @Override
    public void superseded(int session) {
        coreThread.accept(() -> sessions.giveWay(session));
    }

    /**
     * A session that still has its players stays, and is entered again. Either the later epoch never started, or one member
     * began it while this router could not reach the directory.
     */
    @Override
    public void overtaken(int id, Directory.Fence fence) {
        coreThread.accept(() -> {
            RouterSession session = sessions.find(id);
            Epoch epoch = session == null ? null : session.epoch();
            if (session == null || epoch == null || !SearchTerms.fence(epoch).equals(fence)) {
                return;
            }
            if (SearchTerms.isHeld(session)) {
                directory.remove(id);
                own.changed(session);
            } else {
                sessions.journals.movedAway(session);
            }
        });
    }

    @Override
    public void successors(List<FleetRouter> routers) {
        List<FleetRouter> latest = routers.stream()
                .filter(router -> !router.self())
                .map(router -> new FleetRouter(router.addresses(), 0, false))
                .toList();
        coreThread.accept(() -> {
            usableUntil = loop.now() + (routers.isEmpty() ? 0 : STALE_NANOS);
            if (!routers.isEmpty()) {
                reportedBefore = reportedAt;
                reportedAt = loop.now();
            }
            if (!routers.isEmpty() && !latest.equals(others)) {
                others = latest;
                sessions.journals.successorsChanged();
            }
        });
    }
}
