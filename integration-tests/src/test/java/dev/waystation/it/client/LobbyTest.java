package dev.waystation.it.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.it.support.StockClient;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.Transport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
@OverEachTransport
class LobbyTest {
    private static final SessionOptions DEN = SessionOptions.named("Den");

    @AutoClose
    private final Table table;

    LobbyTest(Transport transport) {
        this.table = new Table(transport);
    }

    private static <M> List<Session<M>> twenty(Supplier<Session<M>> entry) {
        return Stream.generate(entry).limit(20).toList();
    }

    @Test
    void twentyPlayersRacingForThreeSeatsGetThree() throws Exception {
        Multiplayer<String> net = Table.text("Ada").build();
        try (Session<String> host =
                net.host(table.address(), DEN.seats(4).unlisted().password("pw"))) {
            host.joined().await();
            List<Session<String>> racers = twenty(() -> net.join(host.invite().orElseThrow(), "pw"));
            List<String> outcomes = new ArrayList<>();
            for (Session<String> racer : racers) {
                try {
                    outcomes.add(racer.joined().await().name());
                } catch (RouterException refused) {
                    outcomes.add(refused.reason().kind().name());
                }
            }
            racers.forEach(Session::close);

            assertThat(outcomes).filteredOn("Den"::equals).hasSize(3);
            assertThat(outcomes).filteredOn("SESSION_FULL"::equals).hasSize(17);
        }
    }

    @Test
    void twentyPlayersWhoAskForAMatchAtOnceFillSessionsOfThree() throws Exception {
        Multiplayer<String> net = Table.text("Ada").build();
        List<Session<String>> racers = twenty(() -> net.quickMatch(table.address(), DEN.seats(3)));
        Map<Integer, Integer> sizes = new HashMap<>();
        for (Session<String> racer : racers) {
            sizes.merge(racer.joined().await().id(), 1, Integer::sum);
        }
        racers.forEach(Session::close);

        assertThat(sizes.values()).containsExactlyInAnyOrder(3, 3, 3, 3, 3, 3, 2);
    }

    /** The stock client fails on any kind that it does not know. */
    @Test
    void aStockClientSharesAnUnprotectedSessionAndSeesNoTraceOfTheLobby() throws Exception {
        Multiplayer<byte[]> net = Multiplayer.game("stock")
                .timeout(Table.PATIENCE)
                .playerProperty("avatar", "fox")
                .build();
        try (Session<byte[]> ada =
                        net.host(table.address(), DEN.property("map", "ice").passesOwnership());
                Session<byte[]> guarded = net.host(table.address(), DEN.password("pw"));
                StockClient stock = StockClient.greeted(table.router.port())) {
            guarded.joined().await();
            stock.join(ada.joined().await().id());
            assertThat(stock.countOpenSessions()).isOne();

            try (Session<byte[]> ben = net.join(ada.invite().orElseThrow())) {
                ben.setPlayerProperties(Map.of("ready", "yes")).await();
                ada.setProperties(Map.of("map", "sand")).await();
                assertThatThrownBy(ada.handOver(stock.id())::await).hasMessageContaining("could not be told");
                ada.leave();
                ada.closed().await();
                ben.ban(stock.id(), "").await();

                assertThat(List.of(stock.receive(), stock.receive(), stock.receive()))
                        .extracting(frame -> frame.kind().name())
                        .containsExactly("MEMBER_JOINED", "MEMBER_LEFT", "LEFT_SESSION");
            }
        }
    }
}
