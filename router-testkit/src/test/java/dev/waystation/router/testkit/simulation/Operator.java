package dev.waystation.router.testkit.simulation;

import dev.waystation.router.core.Counter;
import dev.waystation.router.testkit.SavedRecords;
import dev.waystation.router.testkit.TestNetwork;
import dev.waystation.router.testkit.TestRouter;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** Restarts the router at bad moments, and adds up the counters of all its runs. */
final class Operator {
    private final TestNetwork network;
    private final TestRouter router;
    private final Ledger ledger;
    private final List<Bot> bots;
    private final SplittableRandom random;
    private final Map<Counter, Long> earlierRuns = new EnumMap<>(Counter.class);
    private Duration nextRestart;

    Operator(TestNetwork network, TestRouter router, Ledger ledger, List<Bot> bots, SplittableRandom random) {
        this.network = network;
        this.router = router;
        this.ledger = ledger;
        this.bots = bots;
        this.random = random;
        this.nextRestart = Duration.ofMillis(random.nextInt(2000, 40_000));
    }

    /** To be called after every event, so that a restart can fall between any two. */
    void restartIfDue() {
        if (network.elapsed().compareTo(nextRestart) < 0) {
            return;
        }
        Duration downtime = Duration.ofMillis(random.nextInt(1 << random.nextInt(11)));
        int uptimeMillis = 1 + random.nextInt(random.nextInt(3) == 0 ? 200 : 30_000);
        nextRestart = network.elapsed().plus(downtime).plusMillis(uptimeMillis);
        ledger.note(Situation.RESTART);
        noteIfAny(bot -> bot.peer().isInterrupted(), Situation.RESTART_DURING_RESUME);
        noteIfAny(bot -> !bot.seat().isSeated(), Situation.RESTART_DURING_JOIN);
        noteIfAny(bot -> bot.seat().stock && bot.seat().isSeated(), Situation.RESTART_WITH_STOCK_MEMBER);
        router.restart(downtime);
        if (SavedRecords.holdSharedBody(router)) {
            ledger.note(Situation.RESTART_WITH_SHARED_BODY);
        }
        earlierRuns.putAll(counters());
    }

    Map<Counter, Long> counters() {
        Map<Counter, Long> totals = new EnumMap<>(router.counters());
        totals.keySet().removeIf(Counter::isAmount);
        earlierRuns.forEach((counter, count) -> totals.merge(counter, count, Long::sum));
        return totals;
    }

    private void noteIfAny(Predicate<Bot> condition, Situation situation) {
        if (bots.stream().filter(bot -> bot.seat().closedAs == null).anyMatch(condition)) {
            ledger.note(situation);
        }
    }
}
