package dev.waystation.it.containers;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.waystation.router.client.Codec;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Games of two on the real client, to run in a container: {@code ROUTER GAMES}. Each player sends a count twenty times a
 * second, outage or not, and checks the other's. It ends some time after all have resumed, with a report.
 */
final class Tournament {
    private static final Duration FRAME = Duration.ofMillis(50);

    /** Messages that each player must hear before the restart, and again after it. */
    private static final int SETTLING_MESSAGES = 20;

    private final List<Seat> seats = new ArrayList<>();

    private Tournament() {}

    public static void main(String[] arguments) throws Exception {
        Tournament tournament = new Tournament();
        tournament.seat(RouterAddress.parse(arguments[0]), Integer.parseInt(arguments[1]));
        tournament.run();
    }

    private void seat(RouterAddress router, int games) throws Exception {
        Multiplayer<String> net = Multiplayer.game("containers")
                .messages(Codec.text())
                .timeout(Duration.ofSeconds(60))
                .build();
        for (int game = 0; game < games; game++) {
            Session<String> host = net.host(router, SessionOptions.named("Game " + game));
            Session<String> guest = net.join(host.joined().await());
            guest.joined().await();
            seats.addAll(List.of(new Seat(host), new Seat(guest)));
        }
    }

    private void run() throws InterruptedException {
        playUntil(true, seat -> seat.heard >= SETTLING_MESSAGES);
        seats.forEach(seat -> seat.longestGapNanos = 0);
        System.out.println("playing");

        playUntil(true, seat -> seat.resumes > 0);
        int sentByThen = seats.get(0).sent;
        playUntil(true, seat -> seat.heard >= sentByThen + SETTLING_MESSAGES);
        int sentByEach = seats.get(0).sent;
        playUntil(false, seat -> seat.heard == sentByEach);

        long[] pauses = seats.stream()
                .mapToLong(seat -> NANOSECONDS.toMillis(seat.longestGapNanos))
                .sorted()
                .toArray();
        System.out.printf(
                "sent %d, heard %d, resumes %d, median pause %d ms, longest pause %d ms%n",
                seats.stream().mapToInt(seat -> seat.sent).sum(),
                seats.stream().mapToInt(seat -> seat.heard).sum(),
                seats.stream().mapToInt(seat -> seat.resumes).sum(),
                pauses[pauses.length / 2],
                pauses[pauses.length - 1]);
    }

    private void playUntil(boolean sending, Predicate<Seat> done) throws InterruptedException {
        while (!seats.stream().allMatch(done)) {
            for (Seat seat : seats) {
                seat.session.poll(seat);
                if (sending
                        && !seat.session
                                .broadcast(Integer.toString(seat.sent++))
                                .accepted()) {
                    throw new AssertionError("a message was refused");
                }
            }
            Thread.sleep(FRAME.toMillis());
        }
    }

    private static final class Seat implements SessionListener<String> {
        final Session<String> session;
        int sent;
        int heard;
        int resumes;
        long longestGapNanos;
        private long lastHeardAt = System.nanoTime();

        Seat(Session<String> session) {
            this.session = session;
        }

        @Override
        public void onMessage(Member from, String count) {
            if (Integer.parseInt(count) != heard++) {
                throw new AssertionError("message " + count + " came in place of " + (heard - 1));
            }
            long now = System.nanoTime();
            longestGapNanos = Math.max(longestGapNanos, now - lastHeardAt);
            lastHeardAt = now;
        }

        @Override
        public void onResumed() {
            resumes++;
        }

        @Override
        public void onMemberLeft(Member member, LeaveReason reason) {
            throw new AssertionError("a player has left");
        }

        @Override
        public void onClosed(Reason reason) {
            throw new AssertionError("closed: " + reason);
        }
    }
}
