package dev.waystation.it.survival;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.cli.Waystation;
import dev.waystation.it.support.Log;
import dev.waystation.it.support.Ports;
import dev.waystation.it.support.Program;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A standalone router with no state file is killed and started again, over and over, under a game that never stops sending. */
@Tag("ci")
class RouterKillsTest {
    private static final int KILLS = Boolean.getBoolean("full") ? 100 : 3;
    private static final int PLAYERS = 4;
    private static final Duration TURN = Duration.ofMillis(5);

    private final Random random = new Random(Long.getLong("kills.seed", 1));
    private final Log log = new Log();
    private final int port = Ports.free();
    private final Program router =
            new Program("router", log, List.of(), Waystation.class, "serve", "--host", "127.0.0.1", "--port", port);
    private final List<Tally> players = new ArrayList<>();

    RouterKillsTest() throws IOException {}

    @AfterEach
    void endAll() {
        players.forEach(Tally::close);
        router.discard();
    }

    @Test
    void nothingIsLostDoubledOrReordered() throws Exception {
        start();
        players.add(
                new Tally(Tally.named("Ada").build().host(RouterAddress.of("127.0.0.1", port), Tally.GAME), PLAYERS));
        Session<String> ada = players.get(0).session;
        Invite invite = ada.invite().orElseThrow();
        while (players.size() < PLAYERS) {
            players.add(new Tally(Tally.named("Guest").build().join(invite), PLAYERS));
        }
        Tally.awaitDelivery(players, TURN, List.of(players));
        List<Member> members = ada.members();

        List<Long> pauses = new ArrayList<>();
        for (int kill = 1; kill <= KILLS; kill++) {
            router.kill();
            start();
            long listening = System.nanoTime();
            // Every third router is not given the time to recover, so that some die in the middle of it.
            if (kill % 3 != 2) {
                Tally.awaitDelivery(players, TURN, List.of(players));
                pauses.add(NANOSECONDS.toMillis(System.nanoTime() - listening));
            }
            long next = System.nanoTime() + MILLISECONDS.toNanos(random.nextInt(400));
            Tally.play(players, TURN, "the next kill", () -> System.nanoTime() - next >= 0);
        }

        Tally.awaitDelivery(players, TURN, List.of(players));
        try (Session<String> visitor = Tally.named("Visitor").build().join(invite)) {
            visitor.joined().await();
            assertThat(visitor.members()).startsWith(members.toArray(Member[]::new));
            assertThat(visitor.owner()).contains(ada.self());
        }
        assertThat(log.since(0)).noneMatch(line -> line.contains(" ERROR "));
        System.out.printf(
                "Router kills: %d messages through %d kills. From listening again to caught up: %s%n",
                players.stream().mapToLong(Tally::messages).sum(), KILLS, Pauses.describe(pauses));
    }

    private void start() throws IOException {
        int place = log.end();
        router.start();
        Tally.play(
                players,
                TURN,
                "the router to listen",
                () -> log.since(place).stream().anyMatch(line -> line.contains("listening on TCP port")));
    }
}
