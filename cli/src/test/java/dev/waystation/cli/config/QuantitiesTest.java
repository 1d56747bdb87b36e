package dev.waystation.cli.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class QuantitiesTest {
    @ParameterizedTest
    @CsvSource({
        "BYTES, 4096, 4096",
        "BYTES, 16MiB, 16777216",
        "BYTES, 16 MB, 16000000",
        "BYTES, 1.5g, 1610612736",
        "BYTES, 0.1KiB, 103",
        "BYTES_PER_SECOND, 64 kB/s, 64000",
        "MILLISECONDS, 30s, 30000",
        "MILLISECONDS, 1.5 min, 90000",
        "MILLISECONDS, 250MS, 250",
        "MILLISECONDS, 1h30m, 5400000",
        "MILLISECONDS, 2 min 5 s, 125000",
        "PER_SECOND, 500/s, 500"
    })
    void readsWhatPeopleWrite(Limit.Unit unit, String text, long amount) {
        assertThat(Quantities.parse(text, unit)).isEqualTo(amount);
    }

    @ParameterizedTest
    @CsvSource({
        "BYTES, ''",
        "BYTES, -1",
        "BYTES, 1.5",
        "BYTES, '1,5GB'",
        "BYTES, 1MB/s",
        "BYTES, 30s",
        "BYTES, 99999999999TiB",
        "MILLISECONDS, 30",
        "MILLISECONDS, 1h30",
        "MILLISECONDS, ''",
        "COUNT, 1k",
        "COUNT, 2.5"
    })
    void refusesTheRestAndQuotesIt(Limit.Unit unit, String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Quantities.parse(text, unit))
                .withMessageStartingWith("'" + text + "' is ");
    }

    @ParameterizedTest
    @EnumSource
    void readsBackWhatALimitPrints(Limit limit) {
        long usual = Limits.defaults().get(limit);

        assertThat(Quantities.parse(limit.format(usual), limit.unit())).isEqualTo(usual);
    }
}
