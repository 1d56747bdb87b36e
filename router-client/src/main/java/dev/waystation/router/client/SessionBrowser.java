package dev.waystation.router.client;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.Discovery;
import dev.waystation.protocol.internal.time.Durations;
import dev.waystation.router.client.internal.api.Promise;
import dev.waystation.router.client.internal.api.Reasons;
import dev.waystation.router.client.internal.browse.RouterQuery;
import dev.waystation.router.client.internal.link.ClientSettings;
import dev.waystation.router.client.internal.link.RouterInfo;
import dev.waystation.router.client.internal.platform.Search;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One search for sessions. It asks all routers at once, each as soon as it is found, and ends by itself when they have
 * answered or the deadline has come. To refresh a list, browse again. Every method is safe from any thread.
 */
public final class SessionBrowser extends EventSource<BrowserListener> {
    static final int MAX_ROUTERS = 128;
    private static final int MAX_SESSIONS = 65_536;
    private static final long LONGEST_SEARCH_NANOS = Duration.ofMillis(750).toNanos();

    /**
     * Room for 700 sessions with the longest names. Any machine on the network can answer as {@link #MAX_ROUTERS} routers,
     * and lists of the protocol's full size from all of them would exhaust the heap.
     */
    private static final int MAX_DISCOVERED_LIST_BYTES = 256 * 1024;

    /** A discovered address that failed. Another address of the same router may yet answer. */
    private record DeadEnd(RouterRow.Failed row, String routerId) {}

    private final Object lock = new Object();
    private final ClientSettings settings;
    private final BrowseOptions options;
    private final long deadline;
    private final Promise<List<RouterRow>> finished;

    @GuardedBy("lock")
    private final Set<RouterAddress> asked = new HashSet<>();

    @GuardedBy("lock")
    private final Map<RouterAddress, RouterQuery> running = new HashMap<>();

    @GuardedBy("lock")
    private final Set<String> identities = new HashSet<>();

    @GuardedBy("lock")
    private final Set<String> uniqueIds = new HashSet<>();

    @GuardedBy("lock")
    private final Set<String> problems = new HashSet<>();

    @GuardedBy("lock")
    private final List<DeadEnd> deadEnds = new ArrayList<>();

    @GuardedBy("lock")
    private final List<RouterRow> rows = new ArrayList<>();

    @GuardedBy("lock")
    private Runnable stopSearch = () -> {};

    @GuardedBy("lock")
    private int unfinished = 1;

    @GuardedBy("lock")
    private int sessionCount;

    @GuardedBy("lock")
    private boolean cancelled;

    SessionBrowser(ClientSettings settings, BrowseOptions options) {
        super(settings.newEventQueue());
        this.settings = settings;
        this.options = options;
        this.deadline = settings.platform().nanoTime() + options.timeoutNanos;
        this.finished = new Promise<>("browse", events, this::cancel);
        synchronized (lock) {
            for (RouterAddress router : options.routers) {
                ask(new Path(router, "", "", true));
            }
            if (options.broadcasts() || !options.probes.isEmpty()) {
                unfinished++;
                long nanos = Math.min(LONGEST_SEARCH_NANOS, options.timeoutNanos / 2);
                stopSearch = settings.platform()
                        .search(new Search(
                                options.broadcasts(), options.broadcastPort, options.probes, nanos, new Replies()));
            }
            finishOne();
        }
    }

    /** Completes with every row, in the order that it was found. Cancelling it stops the search. */
    public Request<List<RouterRow>> finished() {
        return finished.request();
    }

    /** The sessions found so far, on all routers: each once, although every router of a fleet lists it. */
    public List<SessionListing> sessions() {
        synchronized (lock) {
            Map<List<?>, SessionListing> sessions = new LinkedHashMap<>();
            for (RouterRow row : rows) {
                if (row instanceof RouterRow.Answered answered) {
                    answered.sessions()
                            .forEach(session -> sessions.put(List.of(session.router(), session.id()), session));
                }
            }
            return List.copyOf(sessions.values());
        }
    }

    /** Stops the search, keeping the rows so far, and blocks for the moment that it takes to free the sockets. */
    @Override
    public void close() {
        cancel();
        finished.awaitQuietly();
    }

    private void cancel() {
        synchronized (lock) {
            cancelled = true;
            stopSearch.run();
            running.values().forEach(RouterQuery::cancel);
        }
    }

    @GuardedBy("lock")
    private void ask(Path path) {
        if (cancelled || asked.contains(path.address)) {
            return;
        }
        if (!path.known && asked.size() >= MAX_ROUTERS + options.routers.size()) {
            report("more than " + MAX_ROUTERS + " routers answered; the rest are left out");
            return;
        }
        long remaining = Math.max(1, deadline - settings.platform().nanoTime());
        int maxListBytes = path.known ? Protocol.MAX_PAYLOAD_BYTES : MAX_DISCOVERED_LIST_BYTES;
        WireString build = options.allBuilds ? SessionQuery.ANY_BUILD : settings.build();
        RouterQuery query =
                new RouterQuery(settings.forQuery(remaining, maxListBytes), path.address, build, options.wanted, path);
        asked.add(path.address);
        running.put(path.address, query);
        unfinished++;
        query.start();
    }

    @GuardedBy("lock")
    private List<SessionListing> asManyAsFit(List<SessionListing> sessions) {
        int kept = Math.min(sessions.size(), MAX_SESSIONS - sessionCount);
        if (kept < sessions.size()) {
            report("there are more than " + MAX_SESSIONS + " sessions; the rest are left out");
        }
        sessionCount += kept;
        return sessions.subList(0, kept);
    }

    @GuardedBy("lock")
    private void add(RouterRow row) {
        rows.add(row);
        events.post(listener -> listener.onRouter(row));
    }

    @GuardedBy("lock")
    private void report(String problem) {
        if (problems.add(problem)) {
            events.post(listener -> listener.onProblem(problem));
        }
    }

    @GuardedBy("lock")
    private void finishOne() {
        if (--unfinished > 0) {
            return;
        }
        for (DeadEnd deadEnd : deadEnds) {
            if (!uniqueIds.contains(deadEnd.routerId())) {
                add(deadEnd.row());
            }
        }
        List<RouterRow> all = List.copyOf(rows);
        events.postLast(listener -> listener.onFinished(all));
        finished.succeed(all);
    }

    /** One way to a router: an address that the game knew, or one that answered a probe. */
    private final class Path implements RouterQuery.Outcome {
        final RouterAddress address;
        final String name;
        final String advertisedId;
        final boolean known;

        Path(RouterAddress address, String name, String advertisedId, boolean known) {
            this.address = address;
            this.name = name;
            this.advertisedId = advertisedId;
            this.known = known;
        }

        @Override
        public void onListed(RouterInfo routerInfo, List<SessionListing> sessions) {
            synchronized (lock) {
                running.remove(address);
                if (routerInfo.hasDetails()) {
                    uniqueIds.add(routerInfo.routerId());
                }
                if (identities.add(routerInfo.identity())) {
                    Duration ping = Duration.ofNanos(routerInfo.roundTripNanos());
                    add(new RouterRow.Answered(address, name, routerInfo.routerId(), ping, asManyAsFit(sessions)));
                }
                finishOne();
            }
        }

        @Override
        public void onFailed(Reason reason) {
            synchronized (lock) {
                running.remove(address);
                if (!cancelled) {
                    RouterRow.Failed row = new RouterRow.Failed(address, name, reword(reason));
                    if (known) {
                        add(row);
                    } else {
                        deadEnds.add(new DeadEnd(row, advertisedId));
                    }
                }
                finishOne();
            }
        }

        /** A query has only what was left of the search's time, which is not a figure that the player would know. */
        private Reason reword(Reason reason) {
            String waited = Durations.describe(options.timeoutNanos);
            return reason.kind() == Reason.Kind.TIMED_OUT
                    ? Reasons.of(reason.kind(), "the router at " + address + " did not answer within " + waited)
                    : reason;
        }
    }

    private final class Replies implements Search.Listener {
        @Override
        public void onReply(InetAddress source, Discovery.Reply reply) {
            RouterAddress address = RouterAddress.of(source.getHostAddress(), reply.port());
            synchronized (lock) {
                ask(new Path(
                        address, reply.routerName().text(), reply.routerId().text(), false));
            }
        }

        @Override
        public void onProbeFailed(String problem) {
            synchronized (lock) {
                report(problem);
            }
        }

        @Override
        public void onSearchEnded() {
            synchronized (lock) {
                finishOne();
            }
        }
    }
}
