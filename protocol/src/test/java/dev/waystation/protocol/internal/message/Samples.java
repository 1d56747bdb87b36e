package dev.waystation.protocol.internal.message;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.WireString;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded values for the wire, which lean towards the ends of their ranges. */
public final class Samples {
    public final Random random;
    private final long seed;

    public Samples(long seed) {
        this.seed = seed;
        this.random = new Random(seed);
    }

    /** One of every control message. OK has no text, because its reader keeps none. */
    List<Object> messages() {
        return Stream.of(
                        baseMessages(),
                        new LobbySamples(this).messages(),
                        new StateSamples(this).messages(),
                        new SurvivalSamples(this).messages())
                .flatMap(List::stream)
                .toList();
    }

    private List<Object> baseMessages() {
        return List.of(
                new ClientMessage.Hello(string(63), random.nextInt(), random.nextInt()),
                new ClientMessage.Register(string(127), string(63), string(63), upTo(0xFFFF)),
                new ClientMessage.Unregister(random.nextInt()),
                new ClientMessage.ListSessions(),
                new ClientMessage.Join(random.nextInt(), string(63)),
                new ClientMessage.Leave(),
                new ClientMessage.SetOpen(random.nextInt(), random.nextBoolean()),
                new ClientMessage.Remove(random.nextInt(), string(1024)),
                new RouterMessage.Welcome(id(), string(63), random.nextInt(), random.nextInt(), random.nextInt()),
                new RouterMessage.Registered(session()),
                new RouterMessage.SessionList(several(this::session)),
                new RouterMessage.Joined(session()),
                new RouterMessage.Left(string(1024)),
                new RouterMessage.Ok(""),
                new RouterMessage.Failure(random.nextInt(), string(255)),
                new RouterMessage.MemberList(random.nextInt(), several(this::member)),
                new RouterMessage.MemberJoined(random.nextInt(), member()),
                new RouterMessage.MemberLeft(random.nextInt(), member()),
                new RouterMessage.SessionClosed(random.nextInt(), id()));
    }

    /** Any bytes but NUL, so seldom UTF-8. */
    WireString string(int maxBytes) {
        byte[] bytes = new byte[upTo(maxBytes)];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) (1 + random.nextInt(255));
        }
        return WireString.upToNul(bytes, 0, bytes.length);
    }

    /** Noise, runs and repeats, so that its block has every kind of sequence. */
    public byte[] payload(int maxBytes) {
        byte[] bytes = new byte[upTo(maxBytes)];
        for (int at = 0; at < bytes.length; ) {
            int end = Math.min(bytes.length, at + 1 + upTo(600));
            int distance = random.nextBoolean() ? 0 : upTo(at);
            int alphabet = random.nextBoolean() ? 2 : 256;
            for (; at < end; at++) {
                bytes[at] = distance == 0 ? (byte) random.nextInt(alphabet) : bytes[at - distance];
            }
        }
        return bytes;
    }

    SessionInfo session() {
        return new SessionInfo(
                random.nextInt(),
                string(63),
                string(127),
                string(63),
                upTo(0xFFFF),
                upTo(0xFFFF),
                string(63),
                random.nextBoolean());
    }

    MemberInfo member() {
        return new MemberInfo(id(), string(63), string(63), random.nextBoolean());
    }

    int id() {
        return 1 + upTo(Protocol.MAX_NETWORK_ID - 1);
    }

    <T> List<T> several(Supplier<T> element) {
        return Stream.generate(element).limit(upTo(5)).toList();
    }

    int upTo(int max) {
        return switch (random.nextInt(8)) {
            case 0 -> 0;
            case 1 -> Math.min(1, max);
            case 2 -> max;
            default -> random.nextInt(max + 1);
        };
    }

    @Override
    public String toString() {
        return "seed " + seed;
    }
}
