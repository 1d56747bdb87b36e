package dev.waystation.relay;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.CraftState;
import dev.waystation.relay.internal.ghost.ActiveCraft;
import dev.waystation.relay.internal.orbit.SimTime;
import dev.waystation.relay.internal.settings.Tuning;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Places reported craft in the viewer's world. It keeps no state. A craft that cannot be placed is left out. */
public final class Ghosts {
    private final Tuning settings;

    public Ghosts(RelaySettings settings) {
        this.settings = settings.tuning;
    }

    /** One ghost per craft in flight in the viewed system, in report order and then fleet order. */
    public List<Ghost> ghostsFor(GhostWorld world, List<CraftReport> reports, Map<String, String> handles) {
        Placer placer = new Placer(world);
        List<Ghost> ghosts = new ArrayList<>(reports.size());
        for (CraftReport report : reports) {
            placer.place(report, handles.getOrDefault(report.owner(), ""), ghosts);
        }
        return Collections.unmodifiableList(ghosts);
    }

    /** One peer per report that has a ghost. Players who are away are also among the live. */
    public List<Peer> coWarpPeersFrom(
            GhostWorld world,
            List<CraftReport> reports,
            Map<String, String> handles,
            String viewer,
            Set<String> live,
            Set<String> away) {
        Placer placer = new Placer(world);
        List<Peer> peers = new ArrayList<>(reports.size());
        List<Ghost> fleet = new ArrayList<>();
        for (CraftReport report : reports) {
            String owner = report.owner();
            String handle = handles.getOrDefault(owner, "");
            fleet.clear();
            placer.place(report, handle, fleet);
            if (!fleet.isEmpty()) {
                boolean armed =
                        !viewer.isEmpty() && report.rendezvous().target().equals(viewer) && live.contains(owner);
                peers.add(new Peer(report, handle, away.contains(owner), armed, fleet));
            }
        }
        return Collections.unmodifiableList(peers);
    }

    /** The first ghost of a coupled owner that touches the active craft. Not for a craft that is already docked. */
    public Optional<Ghost> detectGuestContact(WarpWorld world, List<Ghost> ghosts, Set<String> coupledOwners) {
        CraftState anchor = ActiveCraft.anchor(world);
        if (anchor == null || coupledOwners.isEmpty()) {
            return Optional.empty();
        }
        return ghosts.stream()
                .filter(ghost -> coupledOwners.contains(ghost.owner())
                        && ghost.craft().primary().equals(anchor.primary())
                        && ghost.motion().r().distanceTo(anchor.r()) <= settings.contactRange
                        && ghost.motion().v().distanceTo(anchor.v()) <= settings.contactSpeed)
                .findFirst();
    }

    /** Asks the world for each body once, since a game may solve an orbit to answer. */
    private final class Placer {
        private final GhostWorld world;
        private final Instant now;
        private final String system;
        private final Map<String, Body> bodies = new HashMap<>();
        private final Function<String, @Nullable Body> lookUp;

        Placer(GhostWorld world) {
            this.world = world;
            this.now = world.now();
            this.system = world.system();
            this.lookUp = this.world::body;
        }

        void place(CraftReport report, String handle, List<Ghost> out) {
            double dt = SimTime.secondsBetween(report.subspaceTime(), now);
            for (CraftState craft : report.crafts()) {
                if (craft.landed() || !craft.system().equals(system)) {
                    continue;
                }
                Body body = bodies.computeIfAbsent(craft.primary(), lookUp);
                if (body == null) {
                    continue;
                }
                Motion motion = settings.propagator.step(craft.r(), craft.v(), body.mu(), dt);
                if (motion != null) {
                    out.add(new Ghost(
                            report.owner(),
                            handle,
                            craft,
                            motion,
                            body.position().plus(motion.r())));
                }
            }
        }
    }
}
