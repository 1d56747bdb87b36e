package dev.waystation.router.core.internal;

import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.FrameWriter;
import dev.waystation.router.core.internal.connection.Heartbeats;
import dev.waystation.router.core.internal.connection.HeldSeats;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.datagram.Lanes;
import dev.waystation.router.core.internal.fleet.Fleet;
import dev.waystation.router.core.internal.flow.CreditPolicy;
import dev.waystation.router.core.internal.flow.FlowControl;
import dev.waystation.router.core.internal.flow.LargeFrameQueue;
import dev.waystation.router.core.internal.flow.MemoryReclaimer;
import dev.waystation.router.core.internal.flow.RateLimiter;
import dev.waystation.router.core.internal.flow.SlowReaders;
import dev.waystation.router.core.internal.handshake.AccessKeyAuthenticator;
import dev.waystation.router.core.internal.handshake.Handshake;
import dev.waystation.router.core.internal.handshake.HelloHandler;
import dev.waystation.router.core.internal.handshake.ResumeHandler;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.memory.BacklogReader;
import dev.waystation.router.core.internal.memory.MemoryBudget;
import dev.waystation.router.core.internal.memory.PagePool;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.port.EventLog;
import dev.waystation.router.core.internal.port.RouterIdentity;
import dev.waystation.router.core.internal.port.Slab;
import dev.waystation.router.core.internal.recovery.Recoveries;
import dev.waystation.router.core.internal.restart.Snapshotter;
import dev.waystation.router.core.internal.routing.Dispatcher;
import dev.waystation.router.core.internal.routing.Forwarder;
import dev.waystation.router.core.internal.routing.FrameReader;
import dev.waystation.router.core.internal.routing.Inflater;
import dev.waystation.router.core.internal.routing.InputHandler;
import dev.waystation.router.core.internal.session.ControlSender;
import dev.waystation.router.core.internal.session.Departures;
import dev.waystation.router.core.internal.session.Drain;
import dev.waystation.router.core.internal.session.GuessThrottle;
import dev.waystation.router.core.internal.session.Journals;
import dev.waystation.router.core.internal.session.NetworkIds;
import dev.waystation.router.core.internal.session.RouterSession;
import dev.waystation.router.core.internal.session.Seating;
import dev.waystation.router.core.internal.session.SessionRebuilder;
import dev.waystation.router.core.internal.session.SessionRequests;
import dev.waystation.router.core.internal.store.StoreQuota;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.random.RandomGenerator;

/** The parts of a {@link RouterCore}, put together from the lowest package to the highest, and what they amount to. */
final class CoreParts {
    final LoopState loop = new LoopState();
    final Counters counters = new Counters();
    final PagePool pool;
    final Connections connections;
    final Heartbeats heartbeats;
    final SlowReaders slowReaders;
    final FlowControl flow;
    final RateLimiter limiter;
    final LargeFrameQueue largeFrames;
    final MemoryReclaimer reclaimer;
    final SessionRequests sessions;
    final Departures departures;
    final Recoveries recoveries;
    final AccessKeyAuthenticator authenticator;
    final HelloHandler hellos;
    final Inflater inflater;
    final InputHandler input;
    final Lanes lanes;
    final Snapshotter snapshotter;
    final AdminOperations admin;
    final Fleet.Core forFleet;

    CoreParts(
            RouterIdentity identity,
            Limits initial,
            Slab.Source slabs,
            RandomGenerator random,
            EventLog log,
            Runnable leaveFleet) {
        LimitsInForce limits = new LimitsInForce(initial);
        pool = new PagePool(slabs, limits.get(Limit.MEMORY));
        MemoryBudget memory = new MemoryBudget(pool);
        BacklogReader reader = new BacklogReader(slabs);

        HeldSeats seats = new HeldSeats(random);
        connections = new Connections(limits, loop, memory, reader, seats, counters, log);
        heartbeats = new Heartbeats(limits, loop, memory, connections, seats);

        slowReaders = new SlowReaders(limits, loop, memory, connections, counters);
        flow = new FlowControl(loop, connections, new FrameWriter(loop, pool, reader), slowReaders, counters);
        limiter = new RateLimiter(limits, loop, counters);
        largeFrames = new LargeFrameQueue(limits, loop, memory, counters);
        reclaimer = new MemoryReclaimer(loop, memory, connections, slowReaders);

        ControlSender control = new ControlSender(loop, flow, memory, counters, log);
        GuessThrottle throttle = new GuessThrottle(limits, loop, counters);
        NetworkIds ids = new NetworkIds();
        Drain drain = new Drain(connections, seats);
        Seating seating = new Seating(loop, pool, new StoreQuota(limits, memory), connections, seats, drain, control);
        Journals journals = new Journals(loop, random, control, connections, seats, counters, log);
        sessions = new SessionRequests(
                identity.id(), limits, loop, random, throttle, connections, seating, control, journals, counters, log);
        SessionRebuilder rebuilder = new SessionRebuilder(sessions, limits, loop, connections, heartbeats, seats, ids);
        recoveries = new Recoveries(
                sessions, rebuilder, limits, loop, random, throttle, connections, control, counters, log);
        departures = new Departures(loop, sessions, ids);
        forFleet = new Fleet.Core(identity.id(), limits, loop, random, throttle, sessions, control, counters);

        authenticator = new AccessKeyAuthenticator(random, throttle, control, counters);
        hellos = new HelloHandler(identity, limits, ids, memory, connections, heartbeats, control, counters, log);
        ResumeHandler resumes =
                new ResumeHandler(seats, connections, hellos, sessions, control, limiter, counters, log);
        Handshake handshake = new Handshake(connections, authenticator, hellos, resumes);

        inflater = new Inflater(loop, limiter);
        Forwarder forwarder = new Forwarder(loop, flow, limiter, counters);
        lanes = new Lanes(limits, loop, memory, connections, flow, limiter, random, counters);
        Dispatcher dispatcher =
                new Dispatcher(loop, inflater, handshake, sessions, forwarder, lanes, recoveries, control, limiter);
        FrameReader frames =
                new FrameReader(limits, loop, connections, departures, reclaimer, inflater, forwarder, dispatcher);
        CreditPolicy credit = new CreditPolicy(limits, memory);
        input = new InputHandler(limits, loop, connections, heartbeats, frames, credit, largeFrames, reclaimer);

        snapshotter =
                new Snapshotter(loop, pool, reader, ids, connections, flow, heartbeats, seats, sessions, departures);
        admin = new AdminOperations(limits, connections, sessions, drain, leaveFleet, log);
    }

    Map<Counter, Long> snapshot() {
        counters.set(Counter.CONNECTIONS, connections.all().size() - connections.awayCount());
        counters.set(Counter.AWAY, connections.awayCount());
        counters.set(Counter.SESSIONS, sessions.count());
        counters.set(Counter.SESSIONS_SURVIVING, sessions.journals.count());
        counters.set(Counter.SESSIONS_RECOVERING, recoveries.count());
        counters.set(Counter.SPECTATORS, sumOverSessions(RouterSession::spectatorCount));
        counters.set(Counter.ACCOUNTS, sumOverSessions(RouterSession::accountCount));
        counters.set(
                Counter.STORE_ENTRIES,
                sumOverSessions(session -> session.store.entries().size()));
        counters.set(Counter.STORE_BYTES, sumOverSessions(session -> session.store.heldBytes()));
        counters.set(Counter.MEMBERS, connections.all().size() - connections.unseated.size());
        counters.set(Counter.MEMORY_BYTES, pool.used());
        counters.set(Counter.UDP_MEMBERS, lanes.countOnUdp());
        // Added up here, so that the data path keeps no total.
        counters.set(
                Counter.BACKLOG_BYTES,
                connections.all().stream()
                        .mapToLong(link -> link.backlog.size())
                        .sum());
        return counters.snapshot();
    }

    private long sumOverSessions(ToLongFunction<RouterSession> measure) {
        return sessions.all().stream().mapToLong(measure).sum();
    }
}
