package dev.waystation.relay.internal.session;

import dev.waystation.protocol.relay.CraftReport;
import dev.waystation.protocol.relay.DockRecord;
import dev.waystation.protocol.relay.HubMessage.Presence;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.relay.GhostWorld;
import dev.waystation.relay.Ghosts;
import dev.waystation.relay.Peer;
import dev.waystation.relay.RosterEntry;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The other players, as the hub last described them. */
public final class RemotePlayers {
    private final NavigableMap<String, CraftReport> reports = new TreeMap<>();
    private final Map<String, String> handles = new HashMap<>();
    private final Set<String> live = new HashSet<>();
    private final Set<String> away = new HashSet<>();
    private final Set<String> notYetNamed = new HashSet<>();
    private final Map<String, Long> heardAtNanos = new HashMap<>();
    private long nowNanos;

    /** Null unless handles are to be told apart. */
    private final @Nullable DistinctHandles distinct;

    RemotePlayers(boolean distinctHandles) {
        this.distinct = distinctHandles ? new DistinctHandles(handles) : null;
    }

    void setOwnHandle(String handle) {
        if (distinct != null) {
            distinct.setOwn(handle);
        }
    }

    /** Dates the reports that arrive from now on. */
    public void setClock(long elapsedNanos) {
        nowNanos = elapsedNanos;
    }

    void update(CraftReport report) {
        reports.put(report.owner(), report);
        heardAtNanos.put(report.owner(), nowNanos);
    }

    void update(Presence presence) {
        String owner = presence.owner();
        Status status = presence.status();
        notYetNamed.remove(owner);
        include(live, owner, status == Status.LIVE || status == Status.AWAY);
        include(away, owner, status == Status.AWAY);
        if (status == Status.FORGOTTEN) {
            reports.remove(owner);
            heardAtNanos.remove(owner);
            handles.remove(owner);
        } else {
            handles.put(owner, presence.handle());
        }
        if (distinct != null) {
            distinct.invalidate();
        }
    }

    /** After a hello the hub names everyone that it knows. One that has lost its memory will leave some out. */
    void beginRollCall() {
        notYetNamed.addAll(handles.keySet());
    }

    void endRollCall() {
        List.copyOf(notYetNamed).forEach(owner -> update(new Presence(owner, "", Status.FORGOTTEN)));
    }

    @Nullable
    public CraftReport report(String owner) {
        return reports.get(owner);
    }

    public Stream<CraftReport> liveReports() {
        return reports.values().stream().filter(report -> isLive(report.owner()));
    }

    public String handle(String owner) {
        return shownHandles().getOrDefault(owner, "");
    }

    /** The handle to show for a party to a dock, who need not be on the roster. */
    public String handle(DockRecord.Party party) {
        return distinct == null ? party.handle() : shownHandles().getOrDefault(party.player(), party.handle());
    }

    private Map<String, String> shownHandles() {
        return distinct == null ? handles : distinct.byOwner();
    }

    public List<CraftReport> reports() {
        return List.copyOf(reports.values());
    }

    public boolean isLive(String owner) {
        return live.contains(owner);
    }

    public boolean isAway(String owner) {
        return away.contains(owner);
    }

    public List<RosterEntry> roster(Instant viewerTime, long heartbeatNanos) {
        return handles.keySet().stream()
                .sorted()
                .map(owner -> new RosterEntry(
                        owner,
                        handle(owner),
                        isAway(owner) ? Status.AWAY : isLive(owner) ? Status.LIVE : Status.OFFLINE,
                        Optional.ofNullable(report(owner)).map(report -> gap(report, viewerTime, heartbeatNanos))))
                .toList();
    }

    /** A live player's clock has run on since their report, but is not trusted to once the next one is overdue. */
    private Duration gap(CraftReport report, Instant viewerTime, long heartbeatNanos) {
        String owner = report.owner();
        long age = isLive(owner) ? Math.min(nowNanos - heardAtNanos.getOrDefault(owner, nowNanos), heartbeatNanos) : 0;
        return Duration.between(viewerTime, report.subspaceTime()).plusNanos(Math.round(age * report.effWarp()));
    }

    /** Everyone with a craft in sight, ordered by owner. */
    public List<Peer> place(Ghosts ghosts, GhostWorld world, String viewer) {
        return ghosts.coWarpPeersFrom(world, reports(), shownHandles(), viewer, live, away);
    }

    /** A player as a clock to catch up with, wherever their craft are. */
    public @Nullable Peer withoutCraft(String owner) {
        CraftReport report = reports.get(owner);
        return report == null ? null : new Peer(report, handle(owner), isAway(owner), false, List.of());
    }

    private static void include(Set<String> owners, String owner, boolean member) {
        if (member) {
            owners.add(owner);
        } else {
            owners.remove(owner);
        }
    }
}
