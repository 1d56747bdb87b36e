package dev.waystation.router.testkit.pressure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.Reason;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PressureTest {
    private static final int KIB = 1024;
    private static final Limits SMALL = Limits.defaults().with(Limit.MEMORY, 4096 * KIB);
    private static final int LARGEST = (int) SMALL.get(Limit.MAX_PAYLOAD);
    private static final Duration A_WHILE = Duration.ofSeconds(10);

    @Test
    void aFloodOfSmallBroadcastsIsHeldBack() {
        Crowd crowd = new Crowd(1, SMALL);
        List<Reader> members = crowd.seat(8, 200 * KIB, Map.of());
        members.get(7).machine.bandwidth(2000 * KIB);

        crowd.flood(members.get(7), null, 200, Duration.ofSeconds(3));
        crowd.run(A_WHILE);
        crowd.drain();

        assertThat(crowd.router.count(Counter.HELD_BACK)).isPositive();
    }

    @Test
    void aFloodOfTinyMessagesDoesNotBuryAnotherMembersMessage() {
        Crowd crowd = new Crowd(1, Limits.defaults());
        List<Reader> members = crowd.seat(3, Long.MAX_VALUE, Map.of());
        Reader host = members.get(0);
        host.machine.bandwidth(500 * KIB);
        crowd.flood(members.get(1), host, Reader.HEADER_BYTES, Duration.ofSeconds(12));
        crowd.run(Duration.ofSeconds(6));

        members.get(2).send(host, 100);
        crowd.run(Duration.ofSeconds(5));

        assertThat(host.hasAllFrom(members.get(2))).isTrue();
    }

    @Test
    void memoryGrowsWithWhatWasSentAndNotWithItsRecipients() {
        Crowd crowd = new Crowd(1, Limits.defaults());
        List<Reader> members = crowd.seat(100, 200 * KIB, Map.of("avatar", "x".repeat(1000)));

        members.forEach(member -> member.send(null, 1000));
        crowd.run(A_WHILE);
        crowd.drain();

        // Copies would be 20 MB. What is left is a page or two for each member.
        assertThat(crowd.peakMemory).isLessThan(2000 * KIB);
    }

    @Test
    void theLargestMessagesReachAReaderAtTheMinimumRate() {
        Crowd crowd = new Crowd(1, SMALL);
        List<Reader> members = crowd.seat(2, 66 * KIB, Map.of());
        members.get(0).machine.bandwidth(Long.MAX_VALUE);

        crowd.flood(members.get(0), members.get(1), LARGEST, Duration.ofSeconds(60));
        crowd.run(Duration.ofSeconds(60));
        crowd.drain();

        assertThat(crowd.router.count(Counter.DELIVERIES)).isGreaterThanOrEqualTo(4);
    }

    @Test
    void twoMembersWhoSendEachOtherTheLargestMessagesAreNotEvenInterrupted() {
        Crowd crowd = new Crowd(1, SMALL);
        List<Reader> members = crowd.seat(2, 500 * KIB, Map.of());

        crowd.flood(members.get(0), members.get(1), LARGEST, Duration.ofSeconds(20));
        crowd.flood(members.get(1), members.get(0), LARGEST, Duration.ofSeconds(20));
        crowd.run(Duration.ofSeconds(20));
        crowd.drain();

        assertThat(crowd.router.count(Counter.DELIVERIES)).isGreaterThanOrEqualTo(8);
        assertThat(members).allMatch(member -> member.interruptions == 0);
    }

    @Test
    void moreOfTheLargestBroadcastsThanTheMemoryHoldsTakeTheirTurns() {
        Crowd crowd = new Crowd(1, SMALL);
        List<Reader> members = crowd.seat(6, 2000 * KIB, Map.of());

        members.forEach(member -> member.send(null, LARGEST));
        crowd.drain();

        assertThat(crowd.router.count(Counter.SLOWED_MEMORY)).isPositive();
        assertThat(crowd.router.count(Counter.DELIVERIES)).isEqualTo(6 * 5);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTransferThatIsHeldBackOutlastsACutAndARestart(boolean restart) {
        Crowd crowd = new Crowd(1, SMALL.with(Limit.MAX_PAYLOAD, 64 * KIB));
        List<Reader> members = crowd.seat(2, 300 * KIB, Map.of());
        members.get(0).machine.bandwidth(Long.MAX_VALUE);
        crowd.flood(members.get(0), members.get(1), 60 * KIB, A_WHILE);
        crowd.run(Duration.ofSeconds(3));
        assertThat(crowd.router.count(Counter.HELD_BACK)).isPositive();

        if (restart) {
            crowd.router.restart(Duration.ZERO);
        }
        members.get(1).machine.cut();
        members.get(1).machine.stall(Duration.ofSeconds(2));
        crowd.run(A_WHILE);
        crowd.drain();

        assertThat(members.get(1).interruptions).isOne();
    }

    @Test
    void aLargeMessageThatIsSentAgainAfterACutCountsAsReading() {
        Crowd crowd = new Crowd(1, SMALL.with(Limit.BACKLOG, 2500 * KIB));
        List<Reader> members = crowd.seat(2, 100 * KIB, Map.of());
        members.get(0).machine.bandwidth(Long.MAX_VALUE);
        crowd.flood(members.get(0), members.get(1), LARGEST, Duration.ofSeconds(30));
        crowd.run(Duration.ofSeconds(11));

        members.get(1).machine.cut();
        crowd.run(Duration.ofSeconds(20));
        crowd.drain();

        assertThat(members.get(1).interruptions).isOne();
    }

    @Test
    void aHoldOutlastsACutOnlyByTheHeartbeatTimeoutAndTheReasonOutlastsARestart() {
        Crowd crowd = new Crowd(1, SMALL.with(Limit.MAX_PAYLOAD, 64 * KIB));
        List<Reader> members = crowd.seat(2, 300 * KIB, Map.of());
        Reader away = members.get(1);
        members.get(0).machine.bandwidth(Long.MAX_VALUE);
        crowd.flood(members.get(0), null, 60 * KIB, Duration.ofSeconds(15));
        crowd.run(Duration.ofSeconds(3));
        crowd.mayClose = true;

        away.machine.cut();
        away.machine.unplug();
        crowd.run(Duration.ofMillis(9500));
        assertThat(crowd.router.count(Counter.MEMBERS)).isEqualTo(2);
        crowd.run(Duration.ofSeconds(1));
        assertThat(crowd.router.count(Counter.MEMBERS)).isOne();

        crowd.router.restart(Duration.ZERO);
        away.machine.plugIn();
        crowd.run(A_WHILE);
        assertThat(away.closed).extracting(Reason::kind).isEqualTo(Reason.Kind.TOO_SLOW);
    }

    @ParameterizedTest
    @CsvSource({
        "MEMBER_MESSAGE_RATE, 100, 2", "MEMBER_BYTE_RATE, 100000, 2",
        "SESSION_MESSAGE_RATE, 100, 1", "SESSION_BYTE_RATE, 100000, 1"
    })
    void aRateSlowsItsSendersAndLosesNothing(Limit limit, long rate, int allowances) {
        Crowd crowd = new Crowd(1, Limits.defaults().with(limit, rate).with(Limit.MEMORY, 1024 * KIB));
        List<Reader> members = crowd.seat(2, Long.MAX_VALUE, Map.of());

        members.forEach(member -> crowd.flood(member, null, 1000, Duration.ofSeconds(4)));
        crowd.run(Duration.ofSeconds(4));

        // Four seconds' worth, and one of burst.
        assertThat(crowd.router.count(Counter.MESSAGES)).isBetween(480L * allowances, 510L * allowances);
        crowd.drain();
    }
}
