package dev.waystation.router.core.internal.fleet;

import static dev.waystation.router.core.internal.fixture.TestCore.BUILD;
import static dev.waystation.router.core.internal.fixture.TestCore.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.RecoveryIds;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.protocol.internal.message.SurvivalRequest;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.fixture.TestClient;
import dev.waystation.router.core.internal.fixture.TestCore;
import dev.waystation.router.core.internal.port.Directory.Entry;
import dev.waystation.router.core.internal.port.Directory.Fence;
import dev.waystation.router.core.internal.port.Directory.FleetRouter;
import dev.waystation.router.core.internal.port.Epoch;
import dev.waystation.router.core.internal.port.Succession.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FleetSuccessionTest {
    private static final List<FleetRouter> FLEET =
            List.of(new FleetRouter(List.of("here:1"), 0, true), new FleetRouter(List.of("there:1"), 0, false));

    private final TestCore bench = new TestCore(Limits.defaults());
    private final ScriptedDirectory directory = new ScriptedDirectory();
    private final TestClient host;

    FleetSuccessionTest() {
        bench.core.joinFleet(directory, task -> task.accept(bench.now));
        host = player();
        host.send(new SurvivalRequest.Survive(new Token(1, 2), null));
        SessionConfig config =
                new SessionConfig(text("Den"), BUILD, 4, false, false, 30_000, SecretBytes.EMPTY, PropertySet.EMPTY);
        host.send(new LobbyRequest.Create(config, PropertySet.EMPTY, null));
    }

    @Test
    void aSessionIsHeldUntilMostOfItsPlayersAreAway() {
        TestClient ben = join();
        TestClient cy = join();
        join();
        ben.hangUp();
        cy.hangUp();
        assertThat(entry().terms()).anyMatch(term -> term.startsWith("held "));

        host.hangUp();

        assertThat(entry().terms())
                .noneMatch(term -> term.startsWith("held "))
                .contains(entry().fence().identity());
    }

    @Test
    void aSessionThatHasMovedOnIsGivenUpUnlessItsPlayersAreStillHere() {
        Entry entry = entry();
        directory.entries.clear();
        overtake(entry, entry.fence());
        assertThat(entry()).as("entered again").isEqualTo(entry);

        host.hangUp();
        overtake(entry, new Fence("another session, which had this id", 0));
        assertThat(bench.count(Counter.SESSIONS)).isOne();

        overtake(entry, entry.fence());
        assertThat(bench.count(Counter.SESSIONS)).isZero();
        assertThat(bench.count(Counter.SESSIONS_MOVED)).isOne();
        assertThat(directory.entries).isEmpty();
    }

    @Test
    void aSessionWhoseIdIsChangingIsEnteredUnderBothAndWatchesTheOld() {
        Fence before = entry().fence();

        join().send(new ClientMessage.Leave());

        assertThat(entry().terms())
                .filteredOn(term -> term.startsWith("recovery "))
                .hasSize(2);
        assertThat(entry().terms()).filteredOn(term -> term.startsWith("held ")).hasSize(2);
        assertThat(entry().fence()).isEqualTo(before);
    }

    @Test
    void theOldIdStaysUntilTheDirectoryHasTheNext() {
        Fence before = entry().fence();
        join().send(new ClientMessage.Leave());
        host.acknowledge();
        for (List<FleetRouter> report : List.of(FLEET, List.<FleetRouter>of(), FLEET)) {
            bench.advance(Duration.ofSeconds(1));
            assertThat(entry().fence()).isEqualTo(before);
            directory.listener.successors(report);
        }

        bench.advance(Duration.ofSeconds(1));

        assertThat(entry().fence()).isNotEqualTo(before);
        assertThat(entry().terms()).doesNotContain(before.identity()).contains("held " + before.identity());
    }

    @ParameterizedTest
    @CsvSource({
        "GRANTED, NOT_NOW, NOT_NOW",
        "CODE_TAKEN, GRANTED, GRANTED",
        "GRANTED, CODE_TAKEN, GRANTED",
        "CODE_TAKEN, CODE_TAKEN, CODE_TAKEN",
        "NOT_NOW, , NOT_NOW",
        "OVERTAKEN, , OVERTAKEN"
    })
    void anEpochWithTwoIdsNeedsTheFencesOfBoth(Verdict first, Verdict second, Verdict outcome) {
        List<Verdict> answers = new ArrayList<>();
        FleetSuccession succession = new FleetSuccession(
                directory,
                null,
                Runnable::run,
                new Fleet.Core(null, null, new LoopState(), null, null, null, null, null));
        Epoch epoch = new Epoch(new RecoveryIds(new Token(3, 4), new Token(5, 6)), 1);

        succession.fence(epoch, InviteCode.parse("BNMR-6CMX-RM07-2BJ6-DY12"), answers::add);
        directory.fences.remove().accept(first);
        if (second != null) {
            directory.fences.remove().accept(second);
        }

        assertThat(answers).containsExactly(outcome);
        assertThat(directory.fences).isEmpty();
    }

    @Test
    void aDrainSendsTheSessionOffAtOnce() {
        directory.listener.successors(FLEET);

        assertThat(drainAndCountMoves()).isOne();
        assertThat(bench.count(Counter.SESSIONS)).isZero();
    }

    @Test
    void aDrainMovesNothingWhileTheDirectoryFails() {
        directory.listener.successors(FLEET);
        directory.listener.successors(List.of());

        assertThat(drainAndCountMoves()).isZero();
    }

    @Test
    void aDrainMovesNothingWhileTheDirectoryHangs() {
        directory.listener.successors(FLEET);
        bench.advance(Duration.ofSeconds(3));

        assertThat(drainAndCountMoves()).isZero();
    }

    @Test
    void aDrainMovesNothingFromTheLastRouter() {
        directory.listener.successors(FLEET);
        directory.listener.successors(FLEET.subList(0, 1));

        assertThat(drainAndCountMoves()).isZero();
    }

    @Test
    void theSessionsOfOneRouterSpreadOverTheOthers() {
        List<FleetRouter> others = IntStream.range(0, 5)
                .mapToObj(number -> new FleetRouter(List.of("eu" + number + ":47800"), 0, false))
                .toList();

        Map<FleetRouter, Long> firstChoices = IntStream.range(0, 1000)
                .mapToObj(session -> Placement.forMove(others, session).get(0))
                .collect(Collectors.groupingBy(router -> router, Collectors.counting()));

        assertThat(firstChoices.values()).hasSize(5).allMatch(count -> count > 150);
        assertThat(Placement.forMove(others, 1)).hasSize(3).doesNotHaveDuplicates();
    }

    private long drainAndCountMoves() {
        bench.core.admin(bench.now).drain();
        bench.settle();
        return bench.count(Counter.SESSIONS_MOVED);
    }

    private void overtake(Entry entry, Fence fence) {
        directory.listener.overtaken(entry.session(), fence);
        bench.settle();
    }

    private Entry entry() {
        assertThat(directory.entries).hasSize(1);
        return directory.entries.values().iterator().next();
    }

    private TestClient join() {
        TestClient guest = player();
        guest.send(new LobbyRequest.Enter(entry().session(), null, BUILD, SecretBytes.EMPTY, PropertySet.EMPTY));
        return guest;
    }

    private TestClient player() {
        TestClient client = bench.connect();
        client.send(new ClientMessage.Hello(text("Ada"), FrameHeader.VERSION, Feature.all()));
        return client;
    }
}
