package dev.waystation.it.client;

import static dev.waystation.it.client.Table.pollUntil;
import static dev.waystation.it.client.Table.receive;
import static dev.waystation.it.client.Table.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.support.Patience;
import dev.waystation.it.support.Ports;
import dev.waystation.it.support.Transports;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.SharedMap;
import dev.waystation.router.client.Transport;
import dev.waystation.router.client.game.KeyFile;
import dev.waystation.router.core.Counter;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Maps, the clock, accounts, spectators and lists on real sockets. The test kit's own tests have their details. */
class SharedStateTest {
    private final List<Session<String>> sessions = new ArrayList<>();
    private Router router;

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        sessions.forEach(Session::leave);
        router.close();
    }

    @ParameterizedTest
    @EnumSource(Transport.class)
    void allOfItLastsThroughARestart(Transport transport) throws Exception {
        RouterConfig config = Transports.offering(
                transport, Router.onLoopback().port(Ports.free()).state(folder.resolve("state")));
        config = transport.isWebSocket() ? config.webSocketPort(Ports.free()) : config;
        router = config.start();
        SessionOptions den = SessionOptions.named("Den").seats(3).spectators(2).grace(Patience.DEADLINE);
        Multiplayer<String> withAccount = text("Ben")
                .account(KeyFile.loadOrCreateAccount(folder.resolve("account.pem")))
                .build();

        Session<String> ada = seated(text("Ada").build().host(Transports.addressOf(router), den));
        var invite = ada.invite().orElseThrow();
        assertThat(invite.router().transport()).isEqualTo(transport);
        Session<String> ben = seated(withAccount.join(invite));
        Session<String> cy = seated(text("Cy").build().join(invite));
        Session<String> eve = seated(text("Eve").build().asSpectator().join(invite));
        assertThat(loot(ada).putIfAbsent("gem", "Ada").await()).isTrue();
        loot(ben).putOwned("torch", "lit", SharedMap.WhenOwnerLeaves.REMOVE).await();
        List<Integer> benAndEve = List.of(ben.self().id(), eve.self().id());
        assertThat(ada.send(benAndEve, "before").accepted()).isTrue();
        Duration before = ada.time();

        router.close();
        var meanwhile = loot(cy).putIfAbsent("gem", "Cy");
        assertThat(ada.send(benAndEve, "during").accepted()).isTrue();
        router = config.start();
        ada.broadcast("after");

        assertThat(meanwhile.await()).as("the gem is still taken").isFalse();
        assertThat(receive(ben, 3)).containsExactly("before", "during", "after");
        assertThat(receive(eve, 3)).containsExactly("before", "during", "after");
        assertThat(receive(cy, 1)).containsExactly("after");
        assertThat(eve.broadcast("psst")).isEqualTo(SendResult.NOT_ALLOWED);

        // All that a newcomer knows has come from the state file.
        Session<String> late = seated(text("Flo").build().asSpectator().join(invite));
        assertThat(loot(late).snapshot()).isEqualTo(Map.of("gem", "Ada", "torch", "lit"));
        assertThat(loot(late).entry("torch").orElseThrow().owner().flatMap(Member::account))
                .isPresent()
                .isEqualTo(ben.self().account());
        assertThat(late.members()).filteredOn(Member::isSpectator).containsExactly(eve.self(), late.self());
        Patience.await("the clocks to agree").until(() -> late.time().compareTo(before) > 0 && agree(ada, late));
        assertThat(router.counters())
                .containsEntry(Counter.SPECTATORS, 2L)
                .containsEntry(Counter.ACCOUNTS, 1L)
                .containsEntry(Counter.STORE_ENTRIES, 2L);

        ben.close();
        pollUntil(late, (from, message) -> {}, () -> loot(late).get("torch").isEmpty());
        assertThat(seated(withAccount.join(invite)).self().account())
                .isEqualTo(ben.self().account());
    }

    private static boolean agree(Session<?> one, Session<?> other) {
        return one.time().minus(other.time()).abs().toMillis() < 50;
    }

    private static SharedMap<String> loot(Session<String> session) {
        return session.map("loot", Codec.text());
    }

    private Session<String> seated(Session<String> session) throws Exception {
        sessions.add(session);
        session.joined().await();
        return session;
    }
}
