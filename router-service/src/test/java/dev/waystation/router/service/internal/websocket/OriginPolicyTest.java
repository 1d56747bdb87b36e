package dev.waystation.router.service.internal.websocket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.waystation.router.service.Router;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OriginPolicyTest {
    @ParameterizedTest
    @CsvSource({
        "'', https://Router.example, true",
        "'', http://localhost:8000, true",
        "'', https://router.example.evil.example, false",
        "'', null, false",
        "HTTPS://Play.example:443/, https://play.example, true",
        "https://play.example, http://play.example, false",
        "https://play.example, https://play.example:8443, false",
        "https://play.example, http://localhost, false",
        "https://*.example.com, https://a.b.example.com, true",
        "https://*.example.com, https://evilexample.com, false",
        "https://*.example.com, 'https://evil.example,https://a.example.com', false",
        "null, null, true",
        "*, https://anywhere.example, true",
    })
    void anOriginMustBeOnTheListOrWithNoListBeOfTheSameHost(String listed, String origin, boolean allowed) {
        OriginPolicy policy = OriginPolicy.of(listed.isEmpty() ? List.of() : List.of(listed));
        assertThat(policy.allows(origin, "router.example:8080")).isEqualTo(allowed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"play.example", "https://play.example/game", "https://*", ""})
    void whatIsNoOriginIsRefusedAtTheStart(String listed) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Router.onLoopback().allowedOrigins(List.of(listed)))
                .withMessageContaining("is not an origin");
    }
}
