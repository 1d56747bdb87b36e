package dev.waystation.router.testkit.pressure;

import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.testkit.Machine;
import dev.waystation.router.testkit.TestNetwork;
import dev.waystation.router.testkit.TestRouter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A router and its players. After every event, the memory must be within its budget and nobody closed. */
final class Crowd {
    static final Duration FRAME = Duration.ofMillis(20);
    static final int KIB = 1024;

    final TestNetwork network;
    final Limits limits;
    final TestRouter router;
    final List<List<Reader>> sessions = new ArrayList<>();
    long peakMemory;

    /** For a run whose faults may rightly cost seats. */
    boolean mayClose;

    private final List<Reader> all = new ArrayList<>();

    Crowd(long seed, Limits limits) {
        this.network = TestNetwork.seeded(seed);
        this.limits = limits;
        this.router = network.machine("router").startRouter(limits);
        network.every(FRAME, () -> List.copyOf(all).forEach(this::poll));
    }

    /** All but the host join at the same moment. Each line carries this much. */
    List<Reader> seat(int size, long bytesPerSecond, Map<String, String> properties) {
        SessionOptions options = SessionOptions.named("Hall").seats(size).grace(Duration.ofMinutes(1));
        Reader host = add(bytesPerSecond, game -> game.host(router.address(), options));
        runUntil(() -> host.session.invite().isPresent());
        List<Reader> members = new ArrayList<>(List.of(host));
        while (members.size() < size) {
            members.add(
                    add(bytesPerSecond, game -> game.join(host.session.invite().orElseThrow())));
        }
        runUntil(() ->
                members.stream().allMatch(member -> member.session.members().size() == size));
        if (!properties.isEmpty()) {
            members.forEach(member -> member.session.setPlayerProperties(properties));
        }
        sessions.add(members);
        return members;
    }

    /** The member sends for this long, as fast as its client lets it. */
    void flood(Reader sender, @Nullable Reader target, int size, Duration duration) {
        TestNetwork.Task task = network.every(FRAME, () -> {
            while (sender.closed == null && sender.session.queuedBytes() < 64 * KIB && sender.send(target, size)) {
                // The condition has done it all.
            }
        });
        network.after(duration, task::cancel);
    }

    void run(Duration duration) {
        Duration end = network.elapsed().plus(duration);
        runUntil(() -> network.elapsed().compareTo(end) >= 0);
    }

    /** Runs until everyone who is left has all that the others who are left have sent. */
    void drain() {
        while (!sessions.stream().allMatch(Crowd::isDrained)) {
            if (network.elapsed().toMinutes() >= 30) {
                throw new AssertionError("stuck: messages are still on their way (" + network + ")");
            }
            run(Duration.ofMillis(500));
        }
    }

    private static boolean isDrained(List<Reader> session) {
        List<Reader> left =
                session.stream().filter(member -> member.closed == null).toList();
        return left.stream().allMatch(member -> left.stream().allMatch(member::hasAllFrom));
    }

    private Reader add(long bytesPerSecond, Function<Multiplayer<byte[]>, Session<byte[]>> entry) {
        Machine machine = network.machine("pc" + all.size()).lag(Duration.ofMillis(5));
        all.add(new Reader(machine.bandwidth(bytesPerSecond).socketBuffer(64 * KIB), entry));
        return all.get(all.size() - 1);
    }

    private void poll(Reader member) {
        member.session.poll(member);
        if (member.closed != null && !mayClose) {
            throw new AssertionError("closed: " + member.machine + " kept the rate, and was told " + member.closed
                    + " (" + network + ")");
        }
    }

    private void runUntil(BooleanSupplier condition) {
        boolean[] due = {false};
        TestNetwork.Task frames = network.every(FRAME, () -> due[0] = condition.getAsBoolean());
        network.runUntil(() -> {
            peakMemory = Math.max(peakMemory, router.count(Counter.MEMORY_BYTES));
            if (peakMemory > limits.get(Limit.MEMORY)) {
                throw new AssertionError("over budget: " + peakMemory + " bytes are in use (" + network + ")");
            }
            return due[0];
        });
        frames.cancel();
    }
}
