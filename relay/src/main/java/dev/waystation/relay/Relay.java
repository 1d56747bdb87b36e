package dev.waystation.relay;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftReport.WarpWish;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.Docking;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.protocol.relay.SaveManifest;
import dev.waystation.relay.internal.custody.Custody;
import dev.waystation.relay.internal.dock.AutoDock;
import dev.waystation.relay.internal.dock.DockMode;
import dev.waystation.relay.internal.orbit.SimTime;
import dev.waystation.relay.internal.session.HubSession;
import dev.waystation.relay.internal.settings.Tuning;
import dev.waystation.relay.internal.time.WarpController;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A player in a shared world: one call per tick does everything. The level of the port that the world implements
 * decides what that is: {@link GhostWorld}, {@link WarpWorld} or {@link DockWorld}.
 *
 * <p>For the game's thread, and never waits for the hub. Trouble with the hub shows in the {@link RelayFrame}; an exception
 * from the world passes through. After loading a save, close the relay and join again.
 */
public final class Relay implements AutoCloseable {
    /** While anyone shares the subspace, a report is renewed after this share of the window, however fast time runs. */
    private static final double MAX_REPORT_AGE = 0.25;

    private final GhostWorld world;
    private final Tuning settings;
    private final HubSession session;
    private final Reporter reporter;
    private final Ghosts placing;
    private final @Nullable SharedTime time;
    private final @Nullable WarpController warpController;
    private final @Nullable DockAgent agent;
    private final @Nullable AutoDock docking;
    private @Nullable Long lastNanos;
    private long elapsedNanos;
    private int greetings;
    private boolean ready;

    Relay(
            GhostWorld world,
            RelayLink link,
            String handle,
            RelaySettings settings,
            LongSupplier moveIds,
            boolean afresh) {
        this.world = world;
        this.settings = settings.tuning;
        this.placing = new Ghosts(settings);
        if (world instanceof DockWorld<?> docks) {
            Custody<?> custody = new Custody<>(docks, link, handle, settings.tuning, moveIds, afresh);
            this.agent = new DockAgent(custody, settings, DockMode.PER_TICK);
            this.docking = new AutoDock(custody, agent.reconciler, placing, settings.tuning);
            this.session = custody.session;
        } else {
            this.agent = null;
            this.docking = null;
            this.session = new HubSession(
                    link,
                    settings.tuning,
                    () -> new Command.Hello(handle, 0, 0, new SaveManifest(world.isNewGame(), false, 0, 0, List.of())));
        }
        if (world instanceof WarpWorld warps) {
            this.time = new SharedTime(warps, settings);
            this.warpController = new WarpController(warps, settings.tuning, session, time.clock);
        } else {
            this.time = null;
            this.warpController = null;
        }
        this.reporter = new Reporter(settings, session::report);
    }

    /** Joins with the default settings. */
    public static Relay join(GhostWorld world, RelayLink link, String handle) {
        return join(world, link, handle, RelaySettings.DEFAULTS);
    }

    /**
     * Joins the hub behind the link. Tick before the world first runs.
     *
     * @throws IllegalArgumentException if the handle has over 256 characters, or the saved relay state is damaged
     */
    public static Relay join(GhostWorld world, RelayLink link, String handle, RelaySettings settings) {
        return new Relay(world, link, handle, settings, new SecureRandom()::nextLong, false);
    }

    /**
     * Joins with a new game in place of a save that is lost or was refused. The hub gives up the player's earlier saves, and
     * returns what it has a copy of to each player whose craft was docked with theirs. Ask the player first.
     *
     * @throws IllegalArgumentException as {@link #join} does, and if the world is not a new game
     */
    public static Relay startAfresh(DockWorld<?> world, RelayLink link, String handle, RelaySettings settings) {
        return new Relay(world, link, handle, settings, new SecureRandom()::nextLong, true);
    }

    /**
     * Reads the hub's news, reconciles docks and reports. Call it after each step of the world, paused or not.
     *
     * @param nowNanos a monotonic clock, such as {@link System#nanoTime}; a step back counts as no time
     */
    public RelayFrame tick(long nowNanos) {
        elapsedNanos += lastNanos == null ? 0 : Math.max(0, nowNanos - lastNanos);
        lastNanos = nowNanos;
        session.others.setClock(elapsedNanos);
        session.tick();
        if (session.ended() != null) {
            return lastFrame();
        }
        catchUpWithHub();
        List<Peer> peers = session.others.place(placing, world, session.me());
        List<Ghost> ghosts = new ArrayList<>();
        peers.forEach(peer -> ghosts.addAll(peer.crafts()));
        List<Chip> chips = new ArrayList<>();
        String announcement = session.takeAnnouncement();
        if (announcement != null) {
            chips.add(new Chip(Chip.Kind.ANNOUNCEMENT, "", announcement));
        }
        if (warpController != null) {
            warpController.couple(peers, dockRecords(), chips);
        }
        if (docking != null) {
            chips.addAll(
                    docking.tick(elapsedNanos, ghosts, coWarp().coupledOwners().keySet()));
        }
        Optional<Ride> riding = agent == null ? Optional.empty() : agent.riding();
        double warp = warpController == null
                ? Double.POSITIVE_INFINITY
                : warpController.warp(riding.orElse(null), dockRecords());
        ready |= greetings > 0 && (docking == null || docking.isSettled());
        if (ready) {
            report(warp);
        }
        return new RelayFrame(
                ready,
                ghosts,
                ready ? warp : 0,
                coWarp().partners(),
                time == null ? RendezvousStatus.NONE : time.status(),
                riding,
                chips,
                Optional.empty());
    }

    /** The other players as of the last tick, ordered by owner. Empty once the session has ended. */
    public List<RosterEntry> roster() {
        return session.ended() == null ? session.others.roster(world.now(), settings.heartbeatNanos) : List.of();
    }

    /**
     * The other players' latest reports, ordered by owner. They also hold what no ghost shows: craft that have landed, those
     * in other systems, and which craft is being flown. Empty once the session has ended.
     */
    public List<CraftReport> reports() {
        return session.ended() == null ? session.others.reports() : List.of();
    }

    /** Who rides with whom in the whole world, this player included. Empty once the session has ended. */
    public List<Docking> dockings() {
        return session.news().dockings();
    }

    /**
     * The controls for rendezvous and sync.
     *
     * @throws IllegalStateException unless the world is a {@link WarpWorld}
     */
    public TimeControls time() {
        if (time == null) {
            throw new IllegalStateException("shared time needs a world that implements WarpWorld");
        }
        return time;
    }

    /**
     * The controls for docking and saving.
     *
     * @throws IllegalStateException unless the world is a {@link DockWorld}
     */
    public DockControls docks() {
        if (agent == null) {
            throw new IllegalStateException("docking needs a world that implements DockWorld");
        }
        return agent;
    }

    /**
     * Saves a docking world and leaves, which clears every clamp, arm and ride. Repeatable.
     *
     * @throws IOException if the save failed; the player has left all the same
     */
    @Override
    public void close() throws IOException {
        try {
            if (agent != null && session.ended() == null) {
                agent.checkpoint();
            }
        } finally {
            session.end(new Refusal(Refusal.Cause.CLOSED, "You have left the shared world."));
            stopSharingTime();
        }
    }

    private void stopSharingTime() {
        if (warpController != null) {
            warpController.stop();
        }
    }

    private RelayFrame lastFrame() {
        stopSharingTime();
        double warp = time == null ? Double.POSITIVE_INFINITY : time.effectiveWarp(CoWarp.NONE);
        return new RelayFrame(
                false,
                List.of(),
                warp,
                List.of(),
                RendezvousStatus.NONE,
                Optional.empty(),
                List.of(),
                Optional.ofNullable(session.ended()));
    }

    private void catchUpWithHub() {
        Instant frontier = session.takeStartAt();
        if (frontier != null && frontier.isAfter(world.now())) {
            world.startAt(frontier);
        }
        if (greetings != session.greetings()) {
            greetings = session.greetings();
            reporter.reset();
        }
    }

    private List<DockRecord> dockRecords() {
        return agent == null ? List.of() : agent.records();
    }

    private CoWarp coWarp() {
        return warpController == null ? CoWarp.NONE : warpController.coWarp();
    }

    private void report(double warp) {
        // A world without shared time reports a rate of 0, so that nobody couples to a clock that will not follow.
        CraftReport report = new CraftReport(
                session.me(),
                world.now(),
                world.crafts(),
                world.activeCraftId(),
                warpController == null ? 0 : warp,
                world instanceof WarpWorld warps && warps.paused(),
                time == null ? CraftReport.Rendezvous.NONE : time.published(),
                warpController == null ? WarpWish.NONE : warpController.wish());
        reporter.tick(world, report, elapsedNanos, last -> agedOut(last) || jumped(last, report));
    }

    private boolean agedOut(CraftReport last) {
        Instant now = world.now();
        return warpController != null
                && SimTime.secondsBetween(last.subspaceTime(), now) >= MAX_REPORT_AGE * settings.subspaceSeconds
                && session.others.liveReports().anyMatch(other -> settings.sameSubspace(now, other.subspaceTime()));
    }

    /** Whether a craft is not where others would place it, though its orbit is the same. */
    private boolean jumped(CraftReport last, CraftReport report) {
        double seconds = SimTime.secondsBetween(last.subspaceTime(), report.subspaceTime());
        for (int slot = 0; slot < last.crafts().size(); slot++) {
            CraftState was = last.crafts().get(slot);
            Motion expected = was.landed()
                    ? null
                    : settings.propagator.step(was.r(), was.v(), world.mu(was.system(), was.primary()), seconds);
            if (expected != null
                    && expected.r().distanceTo(report.crafts().get(slot).r()) > settings.contactRange) {
                return true;
            }
        }
        return false;
    }
}
