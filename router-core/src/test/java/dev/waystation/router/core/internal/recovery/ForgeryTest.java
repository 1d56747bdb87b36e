package dev.waystation.router.core.internal.recovery;

import static dev.waystation.router.core.internal.recovery.RecoverySteps.answers;
import static dev.waystation.router.core.internal.recovery.RecoverySteps.codeAfter;
import static dev.waystation.router.core.internal.recovery.RecoverySteps.greet;
import static dev.waystation.router.core.internal.recovery.RecoverySteps.hosted;
import static dev.waystation.router.core.internal.recovery.RecoverySteps.recover;
import static dev.waystation.router.core.internal.recovery.RecoverySteps.reportOf;
import static dev.waystation.router.core.internal.recovery.RecoverySteps.waitOf;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.crypto.CodeClaim;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.protocol.internal.message.SurvivalMessage;
import dev.waystation.protocol.internal.message.SurvivalMessage.Moved;
import dev.waystation.protocol.internal.message.SurvivalMessage.Propose;
import dev.waystation.protocol.internal.message.SurvivalMessage.Withdraw;
import dev.waystation.protocol.internal.message.SurvivalRequest.ReportPart;
import dev.waystation.protocol.internal.message.SurvivalRequest.Survive;
import dev.waystation.protocol.internal.message.SurvivalRequest.Wait;
import dev.waystation.protocol.internal.recovery.Event;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.fixture.TestClient;
import dev.waystation.router.core.internal.fixture.TestCore;
import dev.waystation.router.core.internal.recovery.RecoverySteps.Held;
import java.net.InetAddress;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a client can and cannot get by telling a router of a session, which the router has no other word of. */
class ForgeryTest {
    private static final Token ID = new Token(1, 2);
    private static final Token OTHER_ID = new Token(3, 4);

    private final TestCore successor = new TestCore(Limits.defaults());

    @Test
    void memberWhoIsAloneIsBelievedOnlyOnceItIsCertain() throws Exception {
        Held held = hosted(new TestCore(Limits.defaults()), ID, null);
        TestClient visitor = greet(successor);

        visitor.send(waitOf(held, ID, held.secret(), false));
        successor.advance(Duration.ofSeconds(5));

        assertThat(answers(visitor)).isEmpty();
        assertThat(codeAfter(recover(successor, held, ID, held.secret(), reportOf(held))))
                .isEqualTo(held.code());
    }

    @Test
    void seatNeedsItsSecret() throws Exception {
        Held held = hosted(new TestCore(Limits.defaults()), ID, null);

        assertThat(recover(successor, held, ID, new Token(5, 6), reportOf(held)))
                .singleElement()
                .isInstanceOf(Withdraw.class);
        assertThat(successor.count(Counter.SESSIONS)).isZero();
    }

    @Test
    void sessionThatLivesHereIsNeitherFormedAgainNorLosesItsCode() throws Exception {
        Held held = hosted(successor, ID, null);
        TestClient visitor = greet(successor);

        visitor.send(waitOf(held, ID, held.secret(), true));

        assertThat(answers(visitor)).isEmpty();
        assertThat(recover(successor, held, OTHER_ID, held.secret(), reportOf(held)))
                .singleElement()
                .isInstanceOf(Withdraw.class);
        assertThat(codeAfter(recover(
                        successor, held, new Token(7, 8), held.secret(), reportOf(held.under(new Token(7, 8))))))
                .isNotEqualTo(held.code());
        assertThat(answers(held.client())).isEmpty();
    }

    @Test
    void lastingCodeReturnsOnlyToTheSessionThatItsKeySignedFor() throws Exception {
        KeyPair keys = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        Held held = hosted(new TestCore(Limits.defaults()), ID, keys);
        Survive borrowed = new Survive(OTHER_ID, CodeClaim.sign(keys, Survive.challenge(ID)));
        Held other = hosted(greet(new TestCore(Limits.defaults())), borrowed, keys);

        assertThat(codeAfter(recover(successor, other, OTHER_ID, other.secret(), reportOf(other)))
                        .isLasting())
                .isFalse();
        assertThat(codeAfter(recover(successor, held, ID, held.secret(), reportOf(held))))
                .isEqualTo(held.code());
    }

    @Test
    void routerThatNeedsTokensNeedsThemOfVisitorsToo() throws Exception {
        Held held = hosted(new TestCore(Limits.defaults()), ID, null);
        successor.core.requireTokens(token -> token);
        TestClient visitor = greet(successor);

        visitor.send(waitOf(held, ID, held.secret(), true));

        assertThat(visitor.lastWords()).contains("needs a token");
        assertThat(successor.count(Counter.REFUSED_RECOVERIES)).isEqualTo(1);
    }

    @Test
    void reportsAreBoundedByTheMemory() throws Exception {
        Held held = hosted(new TestCore(Limits.defaults()), ID, null);
        TestCore small = new TestCore(Limits.defaults().with(Limit.MEMORY, 64 << 10));

        assertThat(recover(small, held, ID, held.secret(), new byte[9000]))
                .singleElement()
                .asString()
                .contains("no memory for the session");
    }

    @Test
    void reportThatWouldHoldUpTheLoopIsRefusedBeforeItIsMerged() throws Exception {
        Held held = hosted(new TestCore(Limits.defaults()), ID, null);

        assertThat(recover(successor, held, ID, held.secret(), reportOf(crowded(held, 30_000), 600, false)))
                .singleElement()
                .asString()
                .contains("too long for so many members");
    }

    @Test
    void oneAddressCanAskForLittleCostlyMerging() throws Exception {
        Held held = hosted(new TestCore(Limits.defaults()), ID, null);
        TestCore strict = new TestCore(Limits.defaults().with(Limit.WRONG_GUESSES, 1));
        Held crowded = crowded(held, 1000);
        Held cheap = held.under(new Token(7, 8));

        assertThat(recover(strict, held, ID, held.secret(), reportOf(crowded, 1000, false)))
                .first()
                .isInstanceOf(Moved.class);
        assertThat(recover(strict, held, OTHER_ID, held.secret(), reportOf(crowded.under(OTHER_ID), 1000, false)))
                .first()
                .isInstanceOf(Withdraw.class);
        assertThat(recover(strict, cheap, new Token(7, 8), held.secret(), reportOf(cheap)))
                .first()
                .isInstanceOf(Moved.class);
    }

    @Test
    void onlyTheGameThatARouterIsInCanClaimToRunIt() throws Exception {
        TestCore embedded = new TestCore(Limits.defaults());
        embedded.core.admin(embedded.now).markEmbedded(InetAddress.getByName("10.0.0.1"));

        assertThat(movesToPlayers(successor, "127.0.0.1")).isFalse();
        assertThat(movesToPlayers(embedded, "10.0.0.2")).isFalse();
        assertThat(movesToPlayers(embedded, "10.0.0.1")).isTrue();
    }

    @Test
    void reportCannotMakeAStandaloneRouterSendItsPlayersToOthers() throws Exception {
        Held held = hosted(new TestCore(Limits.defaults()), ID, null);

        assertThat(recover(successor, held, ID, held.secret(), reportOf(held, 2, true)))
                .singleElement()
                .asString()
                .contains("not in the new host's game");
    }

    @Test
    void lateReportNeedsASeat() throws Exception {
        Held held = hosted(successor, ID, null);
        TestClient visitor = greet(successor);

        visitor.send(waitOf(held, ID, held.secret(), true));
        visitor.send(new ReportPart(0, false, SecretBytes.of(new byte[100])));

        assertThat(answers(visitor)).singleElement().asString().contains("holds no seat for you");
    }

    @Test
    void addressesThatHoldAllTheMemoryGiveWay() throws Exception {
        Held held = hosted(new TestCore(Limits.defaults()), ID, null);
        TestCore small = new TestCore(Limits.defaults().with(Limit.MEMORY, 1 << 20));
        List<TestClient> hogs = List.of(greet(small, "10.0.0.1"), greet(small, "10.0.0.2"));
        for (TestClient hog : hogs) {
            hog.send(waitOf(held, new Token(9, hogs.indexOf(hog)), held.secret(), true));
            long epoch = ((Propose) answers(hog).get(0)).epoch();
            for (int part = 0; part < 8; part++) {
                hog.send(new ReportPart(epoch, false, SecretBytes.of(new byte[8180])));
            }
            assertThat(answers(hog)).isEmpty();
        }

        assertThat(codeAfter(recover(greet(small, "10.0.0.3"), held, ID, held.secret(), reportOf(held))))
                .isEqualTo(held.code());
        assertThat(small.count(Counter.CLOSED_OUT_OF_MEMORY)).isEqualTo(1);
    }

    @Test
    void memberWhoMissedAWithdrawalHearsItAtItsNextVisit() throws Exception {
        Held held = hosted(new TestCore(Limits.defaults()), ID, null);
        TestClient first = greet(successor);
        Wait word = waitOf(held, ID, held.secret(), true);
        first.send(word);
        long epoch = ((Propose) answers(first).get(0)).epoch();
        first.hangUp();
        successor.advance(Duration.ofSeconds(1));
        successor.advance(Duration.ofSeconds(1));

        TestClient second = greet(successor);
        int round = SurvivalMessage.roundOf(epoch);
        second.send(new Wait(
                word.ids(), 1, held.secret(), 0, word.first(), word.last(), round, 0, 0, false, word.quorum()));

        assertThat(answers(second)).map(answer -> ((Withdraw) answer).epoch()).containsExactly(epoch);
    }

    @Test
    void everyoneIsAskedForEverythingOnlyAfterReportsThatDidNotMerge() throws Exception {
        Held held = hosted(new TestCore(Limits.defaults()), ID, null);
        TestClient visitor = greet(successor);
        visitor.send(waitOf(held, ID, new Token(5, 6), true));
        List<Integer> leads = new ArrayList<>();
        for (boolean reports : List.of(true, false, false, true)) {
            List<RouterMessage> answers = answers(visitor);
            Propose proposal = (Propose) answers.get(answers.size() - 1);
            leads.add(proposal.lead());
            if (reports) {
                visitor.send(new ReportPart(proposal.epoch(), true, SecretBytes.of(reportOf(held))));
            } else {
                successor.advance(Duration.ofSeconds(2));
            }
            successor.advance(Duration.ofMillis(500));
        }

        assertThat(leads).containsExactly(1, 1, 0, 1);
    }

    @Test
    void waitingWhereNothingIsTriedIsNoFailure() throws Exception {
        Held held = hosted(new TestCore(Limits.defaults()), ID, null);
        TestClient visitor = greet(successor);
        visitor.send(waitOf(held, ID, held.secret(), false));
        visitor.hangUp();
        successor.advance(Duration.ofSeconds(1));
        assertThat(successor.count(Counter.RECOVERIES_FAILED)).isZero();

        recover(successor, held, ID, new Token(5, 6), reportOf(held));
        successor.advance(Duration.ofSeconds(1));

        assertThat(successor.count(Counter.RECOVERIES_FAILED)).isEqualTo(1);
    }

    @Test
    void noDamagedReportBreaksTheRouterOrItsSavedState() throws Exception {
        Held held = hosted(new TestCore(Limits.defaults()), ID, null);
        byte[] whole = reportOf(held);
        for (int at = 0; at < whole.length; at++) {
            for (int value : new int[] {0, 1, 0x7F, 0xFF}) {
                Token id = new Token(at, value);
                byte[] damaged = reportOf(held.under(id));
                damaged[at] = (byte) value;
                recover(successor, held, id, held.secret(), damaged);
            }
        }
        assertThat(successor.count(Counter.RECOVERIES)).isPositive().isLessThan(4L * whole.length);
        successor.advance(Duration.ofSeconds(2));
        long sessions = successor.count(Counter.SESSIONS);

        List<byte[]> saved = new ArrayList<>();
        successor.core.stopAndSave(saved::add, successor.now);
        TestCore next = new TestCore(Limits.defaults());
        next.core.restore(saved.iterator(), Duration.ZERO, next.now);

        assertThat(next.count(Counter.SESSIONS)).isEqualTo(sessions);
        next.advance(Duration.ofDays(1));
        next.advance(Duration.ofSeconds(1));
        assertThat(next.count(Counter.SESSIONS)).isZero();
        assertThat(next.core.needsTicks()).isFalse();
    }

    private static boolean movesToPlayers(TestCore router, String address) throws Exception {
        TestClient creator = greet(router, address);
        creator.send(StateRequest.EntryOptions.NONE.onOwnRouter());
        Held held = hosted(creator, new Survive(new Token(7, address.hashCode()), null), null);
        return requireNonNull(held.first().lineup()).embedded();
    }

    /** With the positions of members who are not there. */
    private static Held crowded(Held held, int members) {
        Event own = held.first();
        Map<Integer, Long> positions = new HashMap<>(own.positions());
        IntStream.rangeClosed(2, members).forEach(member -> positions.put(member, 0L));
        Event first = new Event(
                own.number(), 0, 0, 0, 0, 1, false, positions, List.of(), own.lineup(), own.records(), List.of());
        return new Held(held.client(), held.secret(), held.code(), first, held.store());
    }
}
