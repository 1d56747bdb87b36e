package dev.waystation.router.testkit;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What all the parts of one {@link TestNetwork} share: the time, the dice and the list of machines. */
final class VirtualNetwork {
    private static final int PATIENCE_MINUTES = 10;
    private static final int FIRST_ADDRESS = 0x0A000001;

    final long seed;
    final VirtualClock clock = new VirtualClock();
    final SplittableRandom random;

    /** For the one read or write that is under way. It is as large as those of the real sockets. */
    final ByteBuffer scratch = ByteBuffer.allocate(64 * 1024);

    /** Lets a driver see which router its connection has just started. */
    @Nullable
    TestRouter lastEmbedded;

    /** Is shown every datagram that is sent. The kit's own tests listen here. */
    Consumer<byte[]> packetTap = packet -> {};

    private final List<Machine> machines = new ArrayList<>();
    private int addressesGiven;

    VirtualNetwork(long seed) {
        this.seed = seed;
        this.random = new SplittableRandom(seed);
    }

    List<Machine> machines() {
        return machines;
    }

    Machine machine(String name) {
        for (Machine machine : machines) {
            if (machine.name().equalsIgnoreCase(name)) {
                return machine;
            }
        }
        Machine machine = new Machine(this, name, nextAddress());
        machines.add(machine);
        return machine;
    }

    InetAddress nextAddress() {
        return ipv4(FIRST_ADDRESS + addressesGiven++);
    }

    /** The machine that a name or an address means, seen from another. Nothing is ever looked up for real. */
    @Nullable
    Machine resolve(Machine from, String host) {
        if (host.equals("localhost") || host.equals("::1") || host.startsWith("127.")) {
            return from;
        }
        for (Machine machine : machines) {
            if (machine.name().equalsIgnoreCase(host)
                    || machine.address().getHostAddress().equals(host)) {
                return machine;
            }
        }
        return null;
    }

    /** Runs until the condition holds, and fails the test if it is not going to. */
    void runUntil(BooleanSupplier condition, String whoWaits) {
        if (!clock.runUntil(condition, clock.now() + TimeUnit.MINUTES.toNanos(PATIENCE_MINUTES))) {
            String why = clock.isEmpty()
                    ? "nothing is left to happen on the network"
                    : "that has not come about in " + PATIENCE_MINUTES + " minutes of virtual time";
            throw new AssertionError(whoWaits + ", but " + why + " (" + this + ")");
        }
    }

    String timeInWords() {
        return String.format(Locale.ROOT, "%.3f s", clock.now() / 1e9);
    }

    @Override
    public String toString() {
        return "seed " + seed + ", at " + timeInWords();
    }

    private static InetAddress ipv4(int bits) {
        try {
            return InetAddress.getByAddress(ByteBuffer.allocate(4).putInt(bits).array());
        } catch (UnknownHostException e) {
            throw new AssertionError("four bytes are an address", e);
        }
    }
}
