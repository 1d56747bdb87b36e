package dev.waystation.router.testkit;

import dev.waystation.router.client.internal.api.Promise;
import dev.waystation.router.client.internal.platform.ConnectionHandler;
import dev.waystation.router.client.internal.platform.DatagramPort;
import dev.waystation.router.client.internal.platform.Platform;
import dev.waystation.router.client.internal.platform.Search;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The world as the clients on one machine see it. */
final class VirtualPlatform implements Platform {
    private final Machine machine;
    private final VirtualClock clock;

    VirtualPlatform(Machine machine) {
        this.machine = machine;
        this.clock = machine.world.clock;
    }

    @Override
    public long nanoTime() {
        return clock.now();
    }

    @Override
    public Runnable dial(ConnectionHandler handler) {
        return new ClientDriver(machine, handler)::wake;
    }

    @Override
    public DatagramPort openDatagrams(InetSocketAddress router, DatagramPort.Receiver receiver) {
        Machine target = machine.world.resolve(machine, router.getHostString());
        return target == null ? DatagramPort.NONE : new VirtualDatagrams(machine, target, receiver);
    }

    @Override
    public Runnable search(Search search) {
        return new VirtualSearch(machine, search)::endSoon;
    }

    @Override
    public List<InetAddress> lanAddresses(InetSocketAddress router) {
        return router.getAddress().equals(machine.address()) ? List.of(machine.address()) : List.of();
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
        if (timeoutNanos < VirtualClock.NEVER) {
            return clock.runAtMost(Math.max(0, timeoutNanos), guarded);
        }
        String what = monitor instanceof Promise<?> request ? "to " + request : "with no timeout";
        machine.world.runUntil(guarded, machine + " is waiting " + what);
        return true;
    }

    @Override
    public Runnable after(long nanos, Runnable task) {
        return new Delay(nanos, task)::end;
    }

    @Override
    public boolean isRefusal(IOException problem) {
        return problem instanceof ConnectException;
    }

    @Override
    public void handOff(Runnable task) {
        clock.after(0, task);
    }

    /** A task that waits for its time, and dies with its game. */
    private final class Delay {
        private final VirtualClock.Alarm alarm = clock.alarm(this::run);
        private final Runnable crash = alarm::cancel;
        private final Runnable task;

        Delay(long nanos, Runnable task) {
            this.task = task;
            machine.onCrash.add(crash);
            alarm.ringBy(clock.now() + nanos, false);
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
