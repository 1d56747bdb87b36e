package dev.waystation.router.testkit;

import dev.waystation.router.client.Request;
import dev.waystation.router.client.internal.Conversation;
import dev.waystation.router.client.internal.Platform;
import dev.waystation.router.client.internal.Search;
import java.util.function.BooleanSupplier;

/** The world as the clients on one machine see it. */
final class VirtualPlatform implements Platform {
    private final Machine machine;
    private final Timeline timeline;

    VirtualPlatform(Machine machine) {
        this.machine = machine;
        this.timeline = machine.world.timeline;
    }

    @Override
    public long nanoTime() {
        return timeline.now();
    }

    @Override
    public Runnable dial(Conversation conversation) {
        return new ClientDriver(machine, conversation)::wake;
    }

    @Override
    public Runnable search(Search search) {
        return new VirtualSearch(machine, search)::endSoon;
    }

    @Override
    public boolean await(Object monitor, BooleanSupplier condition, long timeoutNanos) throws InterruptedException {
        BooleanSupplier guarded = () -> {
            synchronized (monitor) {
                return condition.getAsBoolean();
            }
        };
        if (!guarded.getAsBoolean() && Thread.interrupted()) {
            throw new InterruptedException();
        }
        if (timeoutNanos < Timeline.NEVER) {
            return timeline.runAtMost(Math.max(0, timeoutNanos), guarded);
        }
        String what = monitor instanceof Request<?> request ? "to " + request : "with no timeout";
        machine.world.runUntil(guarded, machine + " is waiting " + what);
        return true;
    }

    @Override
    public Runnable after(long nanos, Runnable task) {
        return new Delay(nanos, task)::end;
    }

    @Override
    public void handOff(Runnable task) {
        timeline.after(0, task);
    }

    /** A task that waits for its time, and dies with its game. */
    private final class Delay {
        private final Timeline.Alarm alarm = timeline.alarm(this::run);
        private final Runnable crash = alarm::cancel;
        private final Runnable task;

        Delay(long nanos, Runnable task) {
            this.task = task;
            machine.onCrash.add(crash);
            alarm.ringBy(timeline.now() + nanos, false);
        }

        void end() {
            if (machine.onCrash.contains(crash)) {
                alarm.ringSoon();
            }
        }

        private void run() {
            machine.onCrash.remove(crash);
            task.run();
        }
    }
}
