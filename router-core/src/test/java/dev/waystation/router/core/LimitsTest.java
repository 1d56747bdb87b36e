package dev.waystation.router.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.waystation.protocol.Protocol;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
    private static final long MIB = 1 << 20;

    @Test
    void theDefaultsCarryTheLargestPayloadAndALanParty() {
        Limits limits = Limits.defaults().check();

        assertThat(limits.get(Limit.MEMORY)).isEqualTo(256 * MIB);
        assertThat(limits.get(Limit.MAX_PAYLOAD)).isEqualTo(Protocol.MAX_PAYLOAD_BYTES);
        assertThat(limits.get(Limit.BACKLOG)).isEqualTo(64 * MIB);
        // An online orion2re player holds two connections.
        assertThat(limits.get(Limit.CONNECTIONS_PER_ADDRESS)).isGreaterThan(2 * 50);
    }

    @ParameterizedTest
    @ValueSource(longs = {64 << 10, 100_001, MIB, 53 * MIB, 64 * MIB, 4096 * MIB, 1L << 40})
    void anyMemoryGivesLimitsThatFitEachOther(long memory) {
        Limits limits = Limits.defaults().with(Limit.MEMORY, memory).check();

        assertThat(limits.get(Limit.BACKLOG)).isBetween(2 * limits.get(Limit.MAX_PAYLOAD), memory);
        assertThat(limits.get(Limit.CONNECTIONS)).isBetween(1L, (long) Protocol.MAX_NETWORK_ID);
    }

    @Test
    void aValueOutOfRangeNamesTheLimitAndItsRange() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Limits.defaults().with(Limit.CONNECTIONS, 40_000))
                .withMessage("connections is 40000; use 1 to 32765");
    }

    @Test
    void aLimitThatIsATimeTakesADuration() {
        Limits limits = Limits.defaults().with(Limit.LINGER, Duration.ofSeconds(2));

        assertThat(limits.get(Limit.LINGER)).isEqualTo(2000);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> limits.with(Limit.MEMORY, Duration.ofSeconds(2)))
                .withMessage("memory is not a time; give it a number");
    }

    @Test
    void limitsAtOddsNameTheRemedy() {
        assertThatIllegalArgumentException()
                .isThrownBy(Limits.defaults().with(Limit.BACKLOG, 8 * MIB)::check)
                .withMessageStartingWith("backlog (8 MiB) cannot hold two of the largest messages; raise it to 33 MiB");
        assertThatIllegalArgumentException()
                .isThrownBy(Limits.defaults().with(Limit.CONNECTIONS, 20_000)::check)
                .withMessage("memory (256 MiB) cannot hold 16 KiB for each connection; "
                        + "raise it to 313 MiB, or lower connections (20000)");
    }
}
