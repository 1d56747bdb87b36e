package dev.waystation.it.web;

import dev.waystation.protocol.RouterStarter;
import dev.waystation.router.client.BrowseOptions;
import dev.waystation.router.client.BrowserListener;
import dev.waystation.router.client.EventSource;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterRow;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionBrowser;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.codec.BufferCodec;
import dev.waystation.router.client.codec.Codecs;
import dev.waystation.router.client.game.HostRecovery;
import dev.waystation.router.client.game.Interpolator;
import dev.waystation.router.client.game.MessageTypes;
import dev.waystation.router.client.game.PlayerSlots;
import dev.waystation.router.client.game.PlayerWait;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.teavm.jso.JSExport;

/** A Java game as {@link TeaVmGameTest} has TeaVM compile it. It knows nothing of browsers, and has a loop on a thread of its own. */
public final class BrowserGame {
    record Move(String piece, long stamp, float x, double y, List<Integer> path) {
        static final BufferCodec<Move> CODEC = Codecs.record(
                Move::new,
                Codecs.STRING,
                Move::piece,
                Codecs.LONG,
                Move::stamp,
                Codecs.FLOAT,
                Move::x,
                Codecs.DOUBLE,
                Move::y,
                Codecs.list(Codecs.INT, 8),
                Move::path);
    }

    private interface Step {
        Object run() throws Exception;
    }

    static final MessageTypes<Object> MESSAGES =
            MessageTypes.of(Object.class).with(1, Move.class, Move.CODEC).with(2, String.class, Codecs.STRING);

    private BrowserGame() {}

    static Multiplayer<Object> named(String player) {
        return Multiplayer.game("moves/1").player(player).messages(MESSAGES).build();
    }

    /** Joins, answers a move with the same move, tells what it cannot do, and leaves. */
    @JSExport
    public static void play(String link) {
        new Thread(() -> play(Invite.parse(link))).start();
    }

    @JSExport
    public static String parse(String parser, String hex) {
        return Parser.valueOf(parser).answer(hex);
    }

    private static void play(Invite invite) {
        Multiplayer<Object> net = named("Zoë");
        try (Session<Object> session = net.join(invite)) {
            String blocked = failureOf(() -> session.joined().await());
            List<Object> moves = new ArrayList<>();
            pollUntil(session, (from, move) -> moves.add(move), () -> !moves.isEmpty());
            session.broadcast(moves.get(0));
            session.broadcast(blocked);

            RouterStarter router = () -> {
                throw new IOException("it was started");
            };
            session.broadcast(endOf(net.host(router, SessionOptions.named("Den"))));
            session.broadcast(
                    endOf(Multiplayer.game("moves/1").standby(router).build().join(invite)));

            SessionBrowser search = net.browse(BrowseOptions.lan());
            pollUntil(
                    search,
                    new BrowserListener() {
                        @Override
                        public void onRouter(RouterRow row) {}

                        @Override
                        public void onProblem(String problem) {
                            session.broadcast(problem);
                        }
                    },
                    search::isOver);
            session.broadcast(useTheHelpers(session, net));
        }
    }

    private static <M> String endOf(Session<M> session) {
        pollUntil(session, (from, message) -> {}, session::isOver);
        return session.closed().result().orElseThrow().toString();
    }

    private static String useTheHelpers(Session<Object> session, Multiplayer<Object> net) {
        PlayerSlots slots = new PlayerSlots();
        slots.assign(0, session.members().get(0));
        slots.assign(1, session.self());
        PlayerWait wait = new PlayerWait("orders", slots, Duration.ofSeconds(30), net.network(), line -> {});
        wait.arrived(1);
        HostRecovery recovery = new HostRecovery(
                slots, session.members().get(0).id(), session.self().id(), session.members());
        Interpolator<Double> x = new Interpolator<>((from, to, share) -> from + (to - from) * share);
        x.add(Duration.ofSeconds(1), 10.0, Duration.ofSeconds(1));
        x.add(Duration.ofMillis(1100), 20.0, Duration.ofMillis(1100));
        return wait.check() + " " + wait.missing() + " " + recovery.seats().size() + " "
                + x.at(Duration.ofMillis(1050)).orElseThrow() + " "
                + session.linkQuality().path();
    }

    private static <L> void pollUntil(EventSource<L> source, L listener, BooleanSupplier done) {
        while (!done.getAsBoolean()) {
            source.poll(listener);
            failureOf(() -> {
                Thread.sleep(5);
                return "";
            });
        }
    }

    private static String failureOf(Step step) {
        try {
            return "no failure, but " + step.run();
        } catch (Exception e) {
            return String.valueOf(e.getMessage());
        }
    }
}
