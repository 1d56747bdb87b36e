package dev.waystation.router.fleet.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseUrlTest {
    @Test
    void showsNoParameter() {
        assertThat(DatabaseUrl.parse("jdbc:postgresql://db:5433/games?ssl&user=ada&password=hunter2&"))
                .hasToString("jdbc:postgresql://db:5433/games");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgres://ada:hunter2@db/games",
                "jdbc:mysql://db/games?password=hunter2",
                "jdbc:postgresql://ada:hunter2@db/games",
                "jdbc:postgresql://ada:hunter2?x@db/games",
                "jdbc:postgresql://db/games;password=hunter2",
                "jdbc:postgresql://db/games&password=hunter2",
                "jdbc:postgresql://db/games?password=100%hunter2",
                "jdbc:postgresql://db/games?password=a&hunter2!"
            })
    void aMistakeIsRefusedWithoutItsPassword(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> DatabaseUrl.parse(text))
                .withMessageStartingWith("the database's URL")
                .withMessageNotContaining("hunter2")
                .withNoCause();
    }
}
