package dev.waystation.protocol.internal.lane;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SendRateTest {
    private final SendRate rate = new SendRate(0);
    private long now;
    private long sent;
    private long received;

    @Test
    void lastingLossLowersTheRateUntilItEnds() {
        assertThat(packetsPerSecondAfter(5, 0.1)).isBetween(1000L, 1100L);
        assertThat(packetsPerSecondAfter(15, 0.5)).isBetween(15L, 18L);
        assertThat(packetsPerSecondAfter(25, 0)).isBetween(1000L, 1100L);
    }

    private long packetsPerSecondAfter(int seconds, double loss) {
        long before = 0;
        for (int fifth = 0; fifth < 5 * seconds; fifth++) {
            before = fifth % 5 == 0 ? sent : before;
            long packets = 0;
            for (int milli = 0; milli < 200; milli++) {
                for (now += 1_000_000; rate.hasRoom(now); packets++) {
                    rate.spend(1000);
                }
            }
            sent += packets;
            received += Math.round(packets * (1 - loss));
            rate.report(new Probe(Probe.Kind.ECHO, 0, 0, sent, received), now);
        }
        return sent - before;
    }
}
