package dev.waystation.relay;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.DockPhase;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.DockSnapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The docking of the per-tick call: it claims on contact, and calls off a dock that is taking too long. */
final class AutoDock {
    final DockAgent agent;

    private final Custody<?> custody;
    private final RelaySettings settings;
    private final Map<Long, Long> pendingSince = new HashMap<>();

    AutoDock(DockAgent agent, RelaySettings settings) {
        this.agent = agent;
        this.custody = agent.custody();
        this.settings = settings;
    }

    List<Chip> tick(long nowNanos, List<Peer> peers, List<Ghost> ghosts, Set<String> coupled) {
        List<Chip> chips = agent.reconcile(
                true,
                owner -> peers.stream()
                        .filter(peer -> peer.owner().equals(owner))
                        .findFirst()
                        .map(Peer::crafts)
                        .orElse(List.of()));
        List<DockSnapshot> docks = custody.settledDocks();
        if (docks != null) {
            expire(docks, nowNanos);
            claimOnContact(ghosts, coupled);
        }
        return chips;
    }

    private void expire(List<DockSnapshot> docks, long nowNanos) {
        List<DockRecord> pending = docks.stream()
                .filter(dock -> !dock.has(DockSnapshot.Flag.ABORTED))
                .map(DockSnapshot::record)
                .filter(record -> record.isIn(DockPhase.PENDING))
                .toList();
        pendingSince.keySet().retainAll(pending.stream().map(DockRecord::id).toList());
        for (DockRecord record : pending) {
            if (nowNanos - pendingSince.computeIfAbsent(record.id(), id -> nowNanos) >= settings.pendingWallNanos) {
                custody.note(record, Command.Step.TIMED_OUT);
            }
        }
    }

    private void claimOnContact(List<Ghost> ghosts, Set<String> coupled) {
        long active = custody.world.activeCraftId();
        String me = custody.session.me();
        if (agent.riding().isPresent()
                || agent.isShared(active)
                || agent.records().stream()
                        .anyMatch(record -> !record.isIn(DockPhase.COOLDOWN) && record.craftOf(me) == active)) {
            return;
        }
        // Nobody asked for this claim, so a refusal needs no words beyond the latch's chip.
        new Ghosts(settings)
                .detectGuestContact(custody.world, ghosts, coupled)
                .map(ghost ->
                        new Command.Claim(active, ghost.owner(), ghost.craft().id()))
                .ifPresent(custody.session::tell);
    }
}
