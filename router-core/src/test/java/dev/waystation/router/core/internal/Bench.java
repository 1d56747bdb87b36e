package dev.waystation.router.core.internal;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limits;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A core on a test bench: its clock is moved by hand, and its clients are {@link Peer}s. */
final class Bench {
    static final int WITHOUT_HEARTBEATS = Feature.grant(~Feature.HEARTBEATS.mask());
    static final WireString BUILD = text("test/1");

    final List<String> log = new ArrayList<>();
    final RouterCore core;

    /** Near the end of the range, since a monotonic clock may start anywhere and wrap. */
    long now = Long.MAX_VALUE - 1_000_000_000L;

    Bench(Limits limits) {
        core = new RouterCore(
                Identity.of("bench", 7), limits, Slab.Source.HEAP, new Random(1), (topic, line) -> log.add(line.get()));
    }

    static WireString text(String text) {
        return WireString.of("text", text, 1024);
    }

    Peer connect() {
        return connectFrom("127.0.0.1");
    }

    Peer connectFrom(String literal) {
        try {
            Peer peer = new Peer(this, new InetSocketAddress(InetAddress.getAllByName(literal)[0], 4000));
            settle();
            return peer;
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** A greeted client of ours, for which the router keeps no history. */
    Peer player() {
        return connect().hello("Ada", WITHOUT_HEARTBEATS);
    }

    Peer stockPlayer() {
        return connect().hello("Player", 0);
    }

    /** Puts the players into a new session, the first as its owner, and forgets what they were sent on the way. */
    int session(Peer... players) {
        players[0].send(new ClientMessage.Register(text("Den"), text(""), BUILD, 0xFFFF));
        int id = ((RouterMessage.Registered) players[0].take().get(0).message())
                .session()
                .id();
        for (int i = 1; i < players.length; i++) {
            players[i].send(new ClientMessage.Join(id, BUILD));
        }
        for (Peer player : players) {
            player.take();
        }
        return id;
    }

    void settle() {
        for (int passes = 0; core.flush(now); passes++) {
            if (passes > 100_000) {
                throw new AssertionError("the core never runs out of work");
            }
        }
    }

    /** Moves the clock in one step, and ticks only if the core says that it needs it. */
    void advance(Duration time) {
        now += time.toNanos();
        if (core.needsTicks()) {
            core.tick(now);
        }
        settle();
    }

    long count(Counter counter) {
        return core.snapshot().get(counter);
    }
}
