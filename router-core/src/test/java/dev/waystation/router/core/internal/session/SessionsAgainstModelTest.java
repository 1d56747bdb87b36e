package dev.waystation.router.core.internal.session;

import static dev.waystation.router.core.internal.fixture.TestCore.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.SessionInfo;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.fixture.Frames;
import dev.waystation.router.core.internal.fixture.TestClient;
import dev.waystation.router.core.internal.fixture.TestCore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Random clients pipeline random requests, split anywhere, and every one must hear just what the model says. */
class SessionsAgainstModelTest {
    private static final int PLAYERS = 6;
    private static final int[] SIZES = {0, 1, 64, 4000, 4096, 16_383, 16_384, 16_385, 70_000};

    private final SessionModel model = new SessionModel();
    private final TestCore bench = new TestCore(Limits.defaults().with(Limit.CONTROL_RATE, 1_000_000));
    private final List<TestClient> peers = new ArrayList<>();
    private final List<TestClient> extended = new ArrayList<>();

    /** What the model must do for a request, given the id of the session that the router made, if it made one. */
    private record Step(FrameHeader frame, IntConsumer onModel) {}

    @Property(tries = 100, seed = "20261225", shrinking = ShrinkingMode.OFF)
    void everyClientHearsWhatTheModelSays(@ForAll long seed) {
        new SessionsAgainstModelTest().play(new Random(seed));
    }

    private TestClient extendedPlayer() {
        TestClient peer = bench.player();
        extended.add(peer);
        return peer;
    }

    private boolean isStock(int player) {
        return peers.stream().anyMatch(peer -> peer.id == player && !extended.contains(peer));
    }

    private void play(Random random) {
        for (int i = 0; i < PLAYERS; i++) {
            peers.add(i % 2 == 0 ? extendedPlayer() : bench.stockPlayer());
        }
        for (int round = 0; round < 120; round++) {
            int index = random.nextInt(PLAYERS);
            TestClient peer = peers.get(index);
            List<Step> steps = new ArrayList<>();
            for (int count = 1 + random.nextInt(5); count > 0; count--) {
                steps.add(step(peer.id, random));
            }
            boolean hangsUp = random.nextInt(25) == 0;
            sendSplit(peer, steps, hangsUp, random);
            compare(peer, steps, hangsUp);
            if (hangsUp) {
                peers.set(index, bench.stockPlayer());
            }
        }
        peers.forEach(TestClient::hangUp);
        assertThat(List.of(Counter.CONNECTIONS, Counter.SESSIONS, Counter.MEMORY_BYTES))
                .allSatisfy(counter ->
                        assertThat(bench.count(counter)).as("%s", counter).isZero());
    }

    private void sendSplit(TestClient peer, List<Step> steps, boolean hangsUp, Random random) {
        for (int i = 0; i < steps.size(); i++) {
            steps.get(i).frame().request(i + 1);
        }
        byte[] bytes =
                Frames.join(steps.stream().map(step -> step.frame().array()).toArray(byte[][]::new));
        for (int at = 0, count; at < bytes.length; at += count) {
            count = Math.min(bytes.length - at, 1 + random.nextInt(random.nextBoolean() ? 50 : 60_000));
            peer.sendWithoutFlush(bytes, at, count);
            if (random.nextBoolean()) {
                bench.settle();
            }
        }
        if (hangsUp) {
            peer.hangUp();
        }
        bench.settle();
    }

    private void compare(TestClient sender, List<Step> steps, boolean hungUp) {
        List<TestClient.Received> answers = sender.take();
        for (int i = 0; i < steps.size(); i++) {
            int request = i + 1;
            steps.get(i)
                    .onModel()
                    .accept(answers.stream()
                            .filter(frame ->
                                    frame.kind == FrameType.SESSION_REGISTERED && frame.header.request() == request)
                            .mapToInt(frame -> frame.header.session())
                            .sum());
        }
        if (hungUp) {
            model.depart(sender.id);
        }
        for (TestClient peer : peers) {
            List<TestClient.Received> heard = peer.equals(sender) ? answers : peer.take();
            assertThat(heard.stream().map(SessionsAgainstModelTest::describe)).isEqualTo(model.takeDue(peer.id));
        }
    }

    private Step step(int player, Random random) {
        List<Integer> ids = new ArrayList<>(model.rooms.keySet());
        int session = ids.isEmpty() || random.nextInt(4) == 0 ? random.nextInt(2) : ids.get(random.nextInt(ids.size()));
        int target = random.nextInt(10) == 0 ? 0x7FFF : peers.get(random.nextInt(PLAYERS)).id;
        String build = random.nextInt(8) > 0 ? "a" : random.nextBoolean() ? "b" : "";
        int seats = random.nextInt(7);
        boolean flag = random.nextBoolean();
        String reason = flag ? "go away" : "";
        return switch (random.nextInt(24)) {
            case 0 ->
                step(
                        new ClientMessage.Register(text("Den"), text(""), text(build), seats),
                        id -> model.register(player, id, build, seats));
            case 1 -> step(new ClientMessage.ListSessions(), id -> model.list(player, this::isStock));
            case 2, 3, 4, 5, 6, 7 ->
                step(new ClientMessage.Join(session, text(build)), id -> model.join(player, session, build));
            case 8 -> step(new ClientMessage.Leave(), id -> model.leave(player));
            case 9 -> step(new ClientMessage.SetOpen(session, flag), id -> model.setOpen(player, session, flag));
            case 10 -> step(new ClientMessage.Unregister(session), id -> model.unregister(player, session));
            case 11 -> step(new ClientMessage.Remove(target, text(reason)), id -> model.remove(player, target, reason));
            default -> dataStep(player, target, random);
        };
    }

    private static Step step(ClientMessage message, IntConsumer onModel) {
        return new Step(message.toFrame(), onModel);
    }

    private Step dataStep(int player, int target, Random random) {
        byte[] payload =
                Frames.noise(SIZES[random.nextInt(random.nextBoolean() ? 3 : SIZES.length)], random.nextLong());
        FrameType kind = random.nextInt(3) == 0 ? FrameType.SEND_TO : FrameType.SEND_BROADCAST;
        boolean compress = payload.length > 0 && random.nextInt(4) == 0;
        byte[] body = compress ? Frames.selfContained(payload) : payload;
        int flags = random.nextInt();
        // The session and the sender are lies, which the router must not pass on.
        FrameHeader frame = Frames.frame(kind, body, payload.length)
                .flags(flags)
                .session(99)
                .sender(98)
                .target(target);
        String data = flags + " " + digest(payload);
        return new Step(compress ? frame.compressedBody(body.length) : frame, id -> {
            if (kind == FrameType.SEND_TO) {
                model.sendTo(player, target, data);
            } else {
                model.broadcast(player, (flags & 1) != 0, data);
            }
        });
    }

    private static String describe(TestClient.Received frame) {
        FrameHeader header = frame.header;
        return switch (frame.kind) {
            case GAME_DATA ->
                "data %d %d>%d %d %s"
                        .formatted(
                                header.session(),
                                header.sender(),
                                header.target(),
                                header.flags(),
                                digest(frame.payload));
            case OK -> "ok: " + new String(frame.payload, 4, frame.payload.length - 4, UTF_8);
            case ERROR -> "error " + ((RouterMessage.Failure) frame.message()).code();
            case SESSION_REGISTERED -> "registered " + describe(((RouterMessage.Registered) frame.message()).session());
            case JOINED_SESSION -> "joined " + describe(((RouterMessage.Joined) frame.message()).session());
            case SESSION_LIST ->
                "list "
                        + ((RouterMessage.SessionList) frame.message())
                                .sessions().stream()
                                        .map(SessionsAgainstModelTest::describe)
                                        .toList();
            case MEMBER_LIST ->
                "members "
                        + ((RouterMessage.MemberList) frame.message())
                                .members().stream()
                                        .map(member -> member.id() + (member.owner() ? "*" : ""))
                                        .toList();
            case MEMBER_JOINED -> "arrived " + header.sender();
            case MEMBER_LEFT -> "departed " + header.sender();
            case LEFT_SESSION ->
                "out: " + ((RouterMessage.Left) frame.message()).reason().text();
            case SESSION_CLOSED -> "ended";
            default -> "unexpected " + frame.kind;
        };
    }

    private static String describe(SessionInfo info) {
        return info.id() + " " + info.players() + "/" + info.seats() + " " + info.open();
    }

    private static String digest(byte[] payload) {
        return payload.length + "#" + Arrays.hashCode(payload);
    }
}
