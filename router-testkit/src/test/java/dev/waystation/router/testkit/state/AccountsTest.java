package dev.waystation.router.testkit.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.internal.crypto.AccountKey;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.SharedMap;
import dev.waystation.router.client.game.KeyFile;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.TokenVerifier;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AccountsTest {
    private final Lan lan = new Lan();
    private final KeyPair bensKey = newKey();

    @Test
    void aKeyFileGivesTheSameAccountEverywhere(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("account.pem");
        SessionOptions lasting = Lan.DEN.lastingCode(KeyFile.loadOrCreate(folder.resolve("code.pem")));
        Lan.Seat first = lan.add(
                lan.as("ada").account(KeyFile.loadOrCreateAccount(file)).build().host(lan.router.address(), lasting));
        Lan.Seat second = join("ada2", KeyFile.loadOrCreateAccount(file), first);
        lan.join("cy", first);

        String account = first.session.self().account().orElseThrow();
        assertThat(account).matches("key:[0-9a-f]{32}");
        assertThat(second.session.members())
                .extracting(member -> member.account().orElse("none"))
                .containsExactly(account, account, "none");
        assertThatThrownBy(() -> KeyFile.loadOrCreateAccount(folder.resolve("code.pem")))
                .hasMessageContaining("P-256");
    }

    @Test
    void aSignatureByAnotherKeyIsRefused() {
        Lan.Seat ada = lan.host("ada", Lan.DEN);

        Lan.Seat eve = join("eve", new KeyPair(bensKey.getPublic(), newKey().getPrivate()), ada);

        assertThat(eve.ending().kind()).isEqualTo(Reason.Kind.ACCESS_DENIED);
        assertThat(ada.session.members()).hasSize(1);
    }

    @Test
    void aBanFollowsTheAccountThroughARestartAndSparesTheAddress() {
        Lan.Seat ada = lan.host("ada", Lan.DEN);
        ada.session.ban(join("ben", bensKey, ada).id(), "out");
        lan.step();
        lan.router.restart(Duration.ZERO);
        lan.step();

        assertThat(join("elsewhere", bensKey, ada).ending().kind()).isEqualTo(Reason.Kind.BANNED);
        assertThat(join("ben", newKey(), ada).session.members()).hasSize(2);
    }

    @Test
    void aJoinByTheAccountOfAMemberWhoIsAwayTakesThatSeat() {
        Lan.Seat ada = lan.host("ada", Lan.DEN.seats(2));
        Lan.Seat ben = join("ben", bensKey, ada);
        ben.map("m").putOwned("hat", "red", SharedMap.WhenOwnerLeaves.REMOVE);
        ada.session.lock();
        lan.step();
        lan.network.machine("ben").crash();
        lan.router.restart(Duration.ZERO);
        lan.step();

        assertThat(join("eve", newKey(), ada).ending().kind()).isEqualTo(Reason.Kind.SESSION_LOCKED);
        Lan.Seat again = join("laptop", bensKey, ada);

        assertThat(again.session.self()).isEqualTo(ben.session.self());
        assertThat(again.map("m").entry("hat").orElseThrow().owner()).contains(again.session.self());
        assertThat(ada.heard).containsExactly("ben rejoined");
    }

    @Test
    void aQuickMatchFindsTheAccountsSeatInAFullSession() {
        Supplier<Lan.Seat> match =
                () -> lan.add(lan.as("ben").account(bensKey).build().quickMatch(lan.router.address(), Lan.DEN));
        lan.host("ada", Lan.DEN.seats(2));
        Member before = match.get().session.self();
        lan.network.machine("ben").crash();
        lan.step();

        assertThat(match.get().session.self()).isEqualTo(before);
    }

    @Test
    void aRouterThatRequiresTokensSeatsNobodyElseAndLogsNone() {
        lan.router.requireTokens(token -> switch (token) {
            case "good-token" -> "ada";
            case "odd-token" -> throw new IllegalStateException(token);
            default -> throw new TokenVerifier.RefusedException("the token has expired");
        });
        Function<Multiplayer.Builder<String>, Lan.Seat> host =
                game -> lan.add(game.build().host(lan.router.address(), Lan.DEN));

        assertThat(host.apply(lan.as("ada").token("good-token")).session.self().account())
                .contains("user:ada");
        assertThat(Stream.of(
                                lan.as("a").token("old-token"),
                                lan.as("b").token("odd-token"),
                                lan.as("c").account(bensKey),
                                lan.as("d"))
                        .map(game -> host.apply(game).ending()))
                .allMatch(reason -> reason.kind() == Reason.Kind.ACCESS_DENIED)
                .extracting(Reason::message)
                .containsExactly(
                        "access denied: the token has expired",
                        "access denied: the token could not be checked (IllegalStateException)",
                        "access denied: this router needs a token, and takes no account from a key",
                        "this router needs a token; sign in first");
        assertThat(lan.router.count(Counter.SESSIONS)).isOne();
        assertThat(lan.router.log()).noneMatch(line -> line.contains("-token"));
    }

    private Lan.Seat join(String name, KeyPair key, Lan.Seat host) {
        return lan.add(lan.as(name).account(key).build().join(host.invite()));
    }

    private static KeyPair newKey() {
        try {
            return AccountKey.generate();
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }
}
