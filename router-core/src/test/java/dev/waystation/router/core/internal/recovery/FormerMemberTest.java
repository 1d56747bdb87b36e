package dev.waystation.router.core.internal.recovery;

import static dev.waystation.router.core.internal.recovery.RecoverySteps.answers;
import static dev.waystation.router.core.internal.recovery.RecoverySteps.codeAfter;
import static dev.waystation.router.core.internal.recovery.RecoverySteps.greet;
import static dev.waystation.router.core.internal.recovery.RecoverySteps.hosted;
import static dev.waystation.router.core.internal.recovery.RecoverySteps.recover;
import static dev.waystation.router.core.internal.recovery.RecoverySteps.reportOf;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LinkMessage.SeatHeld;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.Quorum;
import dev.waystation.protocol.internal.message.RecoveryIds;
import dev.waystation.protocol.internal.message.SurvivalMessage;
import dev.waystation.protocol.internal.message.SurvivalMessage.Propose;
import dev.waystation.protocol.internal.message.SurvivalRequest.Survive;
import dev.waystation.protocol.internal.message.SurvivalRequest.Wait;
import dev.waystation.protocol.internal.recovery.Event;
import dev.waystation.protocol.internal.recovery.Lineup;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.fixture.TestClient;
import dev.waystation.router.core.internal.fixture.TestCore;
import dev.waystation.router.core.internal.recovery.RecoverySteps.Held;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Whoever has left a session is outside it, although it once had the recovery id. */
class FormerMemberTest {
    private static final Token ID = new Token(1, 2);

    /** A member that keeps the latest lineup and records. */
    private static final class Member {
        final TestClient client;
        final Map<Integer, SecretBytes> records = new LinkedHashMap<>();
        final List<TestClient.Received> frames = new ArrayList<>();
        Event latest;
        Lineup lineup;

        Member(TestClient client) {
            this.client = client;
        }

        RecoveryIds ids() {
            for (TestClient.Received frame : client.take()) {
                frames.add(frame);
                if (frame.kind == FrameType.EVENT) {
                    latest = assertDoesNotThrow(() -> Event.read(new PayloadReader(frame.payload)));
                    lineup = requireNonNullElse(latest.lineup(), lineup);
                    records.putAll(latest.records());
                    records.values().removeIf(SecretBytes.EMPTY::equals);
                }
            }
            return lineup.ids();
        }

        <M> M first(FrameType kind, Class<M> type) {
            ids();
            return type.cast(frames.stream()
                    .filter(frame -> frame.kind == kind)
                    .findFirst()
                    .orElseThrow()
                    .message());
        }

        /** As if its log began with its latest event. */
        Held held() {
            ids();
            Event first = new Event(
                    latest.number(),
                    0,
                    0,
                    0,
                    0,
                    1,
                    false,
                    Map.of(1, 0L),
                    List.of(),
                    lineup,
                    Map.copyOf(records),
                    List.of());
            return new Held(
                    client,
                    Wait.secretOf(first(FrameType.TICKET, SeatHeld.class).ticket()),
                    first(FrameType.SEATED, LobbyMessage.Seated.class).code(),
                    first,
                    List.of());
        }
    }

    private final TestCore router = new TestCore(Limits.defaults());
    private final TestCore successor = new TestCore(Limits.defaults());
    private final Member ada = new Member(greet(router));

    FormerMemberTest() {
        ada.client.send(new Survive(ID, null));
        ada.client.send(new LobbyRequest.Create(RecoverySteps.DEN, PropertySet.EMPTY, null));
    }

    @Test
    void bannedPlayerWhoWaitsWithAQuorumThatCannotBeMetBlocksNothing() {
        RecoveryIds known = banned();
        Quorum unmeetable = new Quorum(List.of(7, 8, 9), List.of(7, 8, 9), List.of());

        greet(successor).send(new Wait(known, 1, ID, 0, 0, PayloadReader.MAX_COUNT, 0, 0, 0, true, unmeetable));

        Held held = ada.held();
        assertThat(codeAfter(recover(successor, held, ada.ids().current(), held.secret(), reportOf(held))))
                .isEqualTo(held.code());
    }

    @Test
    void sessionThatABannedPlayerFormsWithItsOldIdStandsInNobodysWay() throws Exception {
        Held forged = hosted(new TestCore(Limits.defaults()), banned().current(), null);
        codeAfter(recover(successor, forged, ID, forged.secret(), reportOf(forged)));

        Held held = ada.held();
        assertThat(codeAfter(recover(successor, held, ada.ids().current(), held.secret(), reportOf(held))))
                .isEqualTo(held.code());
        assertThat(successor.count(Counter.SESSIONS)).isEqualTo(2);
    }

    @Test
    void oldIdStaysUntilEveryMemberHasTheNextOne() {
        Member slow = join();
        join().client.send(new ClientMessage.Leave());
        Token next = requireNonNull(ada.ids().next());

        settle(ada);
        assertThat(ada.ids()).isEqualTo(new RecoveryIds(ID, next));

        settle(ada, slow);
        assertThat(ada.ids()).isEqualTo(slow.ids()).isEqualTo(new RecoveryIds(next, null));
    }

    @Test
    void oneWhoLeavesDuringAChangeKeepsNeitherId() {
        Member second = join();
        join().client.send(new ClientMessage.Leave());
        second.client.send(new ClientMessage.Leave());

        settle(ada);

        assertThat(second.ids().all())
                .hasSize(2)
                .doesNotContainAnyElementsOf(ada.ids().all());
    }

    @Test
    void membersOnEitherSideOfAChangeMeetAtTheSuccessor() {
        Token next = new Token(3, 4);
        RecoveryIds both = new RecoveryIds(ID, next);
        for (RecoveryIds other : List.of(
                new RecoveryIds(ID, null), new RecoveryIds(next, null), new RecoveryIds(next, new Token(5, 6)))) {
            assertThat(meet(both, other)).isTrue();
            assertThat(meet(other, both)).isTrue();
        }
        assertThat(meet(new RecoveryIds(ID, null), new RecoveryIds(next, null))).isFalse();
    }

    @Test
    void memberWhoMissedTheEndOfAChangeLetsNoFormerMemberInAmongTheOthers() {
        Token next = new Token(3, 4);
        Quorum pair = new Quorum(List.of(1, 2), List.of(1, 2), List.of(1, 2));
        Quorum unmeetable = new Quorum(List.of(7, 8, 9), List.of(7, 8, 9), List.of());
        TestClient behind = greet(successor);
        behind.send(new Wait(new RecoveryIds(ID, next), 1, ID, 0, 0, 0, 0, 0, 0, true, pair));
        greet(successor).send(new Wait(new RecoveryIds(ID, null), 3, ID, 0, 0, 99, 0, 0, 0, true, unmeetable));

        greet(successor).send(new Wait(new RecoveryIds(next, null), 2, ID, 0, 0, 1, 0, 0, 0, true, pair));

        assertThat(answers(behind)).singleElement().isInstanceOf(Propose.class);
    }

    @Test
    void membersWhoHaveLostTheirSeatsDoNotFormTheSessionAgainBesideIt() {
        TestClient visitor = greet(router);

        visitor.send(new Wait(banned(), 2, ID, 0, 0, 0, 0, 0, 0, true, new Quorum(List.of(2), List.of(2), List.of(2))));

        assertThat(answers(visitor)).isEmpty();
    }

    private static boolean meet(RecoveryIds one, RecoveryIds other) {
        TestCore core = new TestCore(Limits.defaults());
        Quorum pair = new Quorum(List.of(1, 2), List.of(1, 2), List.of(1, 2));
        TestClient first = greet(core);
        first.send(new Wait(one, 1, ID, 0, 0, 0, 0, 0, 0, true, pair));
        greet(core).send(new Wait(other, 2, ID, 0, 0, 0, 0, 0, 0, true, pair));
        return answers(first).stream().anyMatch(Propose.class::isInstance);
    }

    /** Returns the last ids that the banned player was told. */
    private RecoveryIds banned() {
        Member mallory = join();
        int id = mallory.first(FrameType.SURVIVING, SurvivalMessage.Surviving.class)
                .you();
        ada.client.send(new LobbyRequest.Ban(id, TestCore.text("")));
        settle(ada);
        return mallory.ids();
    }

    private Member join() {
        Member member = new Member(greet(router, "10.0.0.2"));
        InviteCode code = ada.first(FrameType.SEATED, LobbyMessage.Seated.class).code();
        member.client.send(new LobbyRequest.Enter(0, code, TestCore.BUILD, SecretBytes.EMPTY, PropertySet.EMPTY));
        return member;
    }

    private void settle(Member... acknowledging) {
        for (int second = 0; second < 4; second++) {
            Arrays.stream(acknowledging).forEach(member -> member.client.acknowledge());
            router.advance(Duration.ofSeconds(1));
        }
    }
}
