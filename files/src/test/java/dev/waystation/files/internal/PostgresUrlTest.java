package dev.waystation.files.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresUrlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:postgresql://db:5433/games?ssl&user=ada&password=a+b%26& | jdbc:postgresql://db:5433/games   | ada      | a b&
            postgres://ada:hunter2@db/games                               | jdbc:postgresql://db/games        | ada      | hunter2
            postgresql://ada.x:a+b%2F:c@d@db.example:6543/games?ssl=true  | jdbc:postgresql://db.example:6543/games | ada.x | a+b/:c@d
            postgres://ada@srv:pw@one:1,[::1]:2/games                     | jdbc:postgresql://one:1,[::1]:2/games | ada@srv | pw
            postgres://db?user=ada&password=a+b                           | jdbc:postgresql://db/             | ada      | a+b
            """)
    void bothFormsGiveAnAddressWithoutSecrets(String text, String address, String user, String password) {
        PostgresUrl url = PostgresUrl.parse(text + "\r\n");

        assertThat(url).hasToString(address);
        assertThat(url.properties(Map.of())).containsEntry("user", user).containsEntry("password", password);
    }

    @Test
    void libpqsParametersGetTheDriversNamesAndBeatTheDefaults() {
        var url = PostgresUrl.parse("postgres://db/games?sslmode=require&channel_binding=require&connect_timeout=9");

        assertThat(url.properties(Map.of("sslmode", "disable")))
                .containsEntry("sslmode", "require")
                .containsEntry("channelBinding", "require")
                .containsEntry("connectTimeout", "9")
                .containsEntry("targetServerType", "primary");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgres://ada:hunter2/x@db/games",
                "postgres://ada:1/hunter2@db/games",
                "postgres://ada:1?hunter2@db/games",
                "postgres://ada:hunter2",
                "postgres://ada:100%hunter2@db/games",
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
                .isThrownBy(() -> PostgresUrl.parse(text))
                .withMessageStartingWith("the database's URL")
                .withMessageNotContaining("hunter2")
                .withNoCause();
    }
}
