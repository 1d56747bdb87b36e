package dev.waystation.router.testkit;

import dev.waystation.protocol.internal.message.Discovery;
import dev.waystation.router.client.internal.platform.Search;

/** One search of the LAN. As on a real one, the probe is repeated, and a datagram that meets a silent line is lost. */
final class VirtualSearch {
    private static final int ROUNDS = 3;

    private final Machine machine;
    private final VirtualClock clock;
    private final Search search;
    private final VirtualClock.Alarm nextRound;
    private int roundsLeft = ROUNDS;
    private boolean ended;

    VirtualSearch(Machine machine, Search search) {
        this.machine = machine;
        this.clock = machine.world.clock;
        this.search = search;
        this.nextRound = clock.alarm(this::startRound);
        nextRound.ringSoon();
    }

    void endSoon() {
        if (!ended) {
            roundsLeft = 0;
            nextRound.ringSoon();
        }
    }

    private void startRound() {
        if (roundsLeft-- == 0) {
            ended = true;
            search.listener().onSearchEnded();
            return;
        }
        if (search.broadcast()) {
            machine.world.machines().forEach(target -> probe(target, search.port()));
        }
        for (var address : search.targets()) {
            Machine target = machine.world.resolve(machine, address.getAddress().getHostAddress());
            if (target != null) {
                probe(target, address.getPort());
            }
        }
        nextRound.ringBy(clock.now() + search.nanos() / ROUNDS);
    }

    private void probe(Machine target, int port) {
        Route route = Route.between(machine, target, machine.world.random);
        carry(route, () -> {
            TestRouter router = target.listenerOn(port);
            if (router != null && router.discoverable) {
                Discovery.Reply reply = router.answerProbe();
                carry(route.reversed(), () -> search.listener().onReply(target.address(), reply));
            }
        });
    }

    private void carry(Route route, Runnable onArrival) {
        if (route.silentUntil() <= clock.now()) {
            clock.after(route.nextDelayNanos(), () -> {
                if (!ended && route.silentUntil() <= clock.now()) {
                    onArrival.run();
                }
            });
        }
    }
}
