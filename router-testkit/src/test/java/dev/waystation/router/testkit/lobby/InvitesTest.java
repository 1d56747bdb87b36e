package dev.waystation.router.testkit.lobby;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.testkit.RouterFaults;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class InvitesTest {
    private final Town town = new Town();

    private static KeyPair newKeys() throws GeneralSecurityException {
        return KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
    }

    private Invite wrongCode() {
        return Invite.parse("AAAA-AAAA", town.router.address());
    }

    @Test
    void aLinkOrACodeAsItWasHeardJoins() throws Exception {
        Session<String> ada = town.host("ada", Town.DEN);
        Invite invite = ada.invite().orElseThrow();
        String heard = invite.code().replace('-', ' ').replace('0', 'o').replace('1', 'l');

        Session<String> ben = Town.seated(town.as("ben").join(Invite.parse(invite.toString())));
        Town.seated(town.as("cy").join(Invite.parse(heard, town.router.address())));

        assertThat(town.heard(ada)).containsExactly("ben joined with {}", "cy joined with {}");
        assertThat(ben.invite()).contains(invite);
    }

    @Test
    void theInviteOfARouterInsideTheGameWorksFromAnotherMachine() throws Exception {
        Session<String> ada =
                Town.seated(town.as("ada").host(town.network.machine("ada").embeddedRouter(), Town.DEN));
        assertThat(town.join("ben", ada).members()).hasSize(2);
    }

    @Test
    void onlyItsInviteOpensAnUnlistedSession() throws Exception {
        Session<String> ada = town.host("ada", Town.DEN.unlisted());

        assertThat(town.list()).isEmpty();
        assertThat(Town.ending(town.as("eve").join(ada.joined().await()))).isEqualTo(Reason.Kind.SESSION_NOT_FOUND);
        assertThat(town.join("ben", ada).members()).hasSize(2);
    }

    @Test
    void aPasswordIsNeededFromAListAndWithAnInvite() throws Exception {
        Session<String> ada = town.host("ada", Town.DEN.password("caf\u00e9"));
        Invite invite = ada.invite().orElseThrow();
        SessionListing listing = town.list().get(0);

        assertThat(listing.hasPassword()).isTrue();
        assertThat(Town.ending(town.as("eve").join(listing))).isEqualTo(Reason.Kind.WRONG_PASSWORD);
        assertThat(Town.ending(town.as("eve").join(invite))).isEqualTo(Reason.Kind.WRONG_PASSWORD);
        assertThat(Town.ending(town.as("eve").join(invite, "cafe"))).isEqualTo(Reason.Kind.WRONG_PASSWORD);
        Town.seated(town.as("ben").join(listing, "caf\u00e9"));
        Town.seated(town.as("cy").join(invite, "cafe\u0301"));

        assertThat(town.router.count(Counter.REFUSED_GUESSES)).isOne();
        assertThat(String.join("\n", town.router.log()))
                .contains("cy")
                .doesNotContain("caf", invite.code(), invite.code().replace("-", ""));
    }

    @Test
    void wrongCodesAndPasswordsUseUpOneAllowanceForEachAddress() throws Exception {
        Invite invite = town.host("ada", Town.DEN.password("pw")).invite().orElseThrow();
        for (int i = 0; i < 10; i++) {
            assertThat(Town.ending(town.as("eve").join(wrongCode()))).isEqualTo(Reason.Kind.SESSION_NOT_FOUND);
            assertThat(Town.ending(town.as("eve").join(invite, "no"))).isEqualTo(Reason.Kind.WRONG_PASSWORD);
        }

        Reason refusal = town.as("eve").join(invite, "pw").closed().await();
        assertThat(refusal.kind()).isEqualTo(Reason.Kind.TOO_MANY_GUESSES);
        assertThat(refusal.message()).endsWith("try again in 3 s");
        assertThat(Town.ending(town.as("eve").join(town.list().get(0), "pw"))).isEqualTo(Reason.Kind.TOO_MANY_GUESSES);
        Town.seated(town.as("ben").join(invite, "pw"));

        town.network.run(Duration.ofSeconds(3));
        Town.seated(town.as("eve").join(invite, "pw"));
        assertThat(Town.ending(town.as("eve").join(wrongCode()))).isEqualTo(Reason.Kind.SESSION_NOT_FOUND);
        assertThat(Town.ending(town.as("eve").join(wrongCode()))).isEqualTo(Reason.Kind.TOO_MANY_GUESSES);
    }

    @Test
    void aClaimThatIsRefusedLeavesItsHolderAlone() throws Exception {
        Town town = new Town(Limits.defaults());
        KeyPair keys = newKeys();
        Session<String> holder = town.host("ada", Town.DEN.lastingCode(keys));
        town.host("ben", Town.DEN);
        RouterFaults.changeLimits(town.router, Limits.defaults().with(Limit.SESSIONS, 1));

        Session<String> claimant = town.as("ada").host(town.router.address(), Town.DEN.lastingCode(keys));

        assertThat(Town.ending(claimant)).isEqualTo(Reason.Kind.ROUTER_FULL);
        assertThat(town.as("cy")
                        .join(holder.invite().orElseThrow())
                        .joined()
                        .await()
                        .players())
                .isEqualTo(2);
    }

    @Test
    void aLastingCodeFollowsFromTheKeyAndANewClaimClosesItsHolder() throws Exception {
        Town full = new Town(Limits.defaults().with(Limit.SESSIONS, 1));
        KeyPair keys = newKeys();
        Invite invite = Invite.lasting(full.router.address(), keys.getPublic());
        Session<String> first = full.host("ada", Town.DEN.lastingCode(keys));
        Session<String> ben = Town.seated(full.as("ben").join(invite));

        Session<String> second = full.host("ada", SessionOptions.named("Den II").lastingCode(keys));

        assertThat(List.of(first.invite(), second.invite())).containsOnly(Optional.of(invite));
        assertThat(Town.ending(first)).isEqualTo(Reason.Kind.SESSION_REPLACED);
        assertThat(Town.ending(ben)).isEqualTo(Reason.Kind.SESSION_REPLACED);
        assertThat(full.as("ben").join(invite).joined().await().name()).isEqualTo("Den II");
    }

    @Test
    void aPublicKeyAloneClaimsNothing() throws Exception {
        KeyPair keys = newKeys();
        Session<String> ada = town.host("ada", Town.DEN.lastingCode(keys));
        KeyPair forged = new KeyPair(keys.getPublic(), newKeys().getPrivate());

        assertThat(Town.ending(town.as("eve").host(town.router.address(), Town.DEN.lastingCode(forged))))
                .isEqualTo(Reason.Kind.NOT_ALLOWED);
        assertThat(town.join("ben", ada).members()).hasSize(2);
    }

    @Test
    void waitingForTheHostOfALastingCodeIsNotGuessing() throws Exception {
        Invite invite = Invite.lasting(town.router.address(), newKeys().getPublic());
        for (int i = 0; i < 30; i++) {
            assertThat(Town.ending(town.as("ben").join(invite))).isEqualTo(Reason.Kind.SESSION_NOT_FOUND);
        }
    }

    @Test
    void aRequestMadeBeforeTheSeatIsTakenFollowsIt() throws Exception {
        Session<String> ada = town.as("ada").host(town.router.address(), Town.DEN.lastingCode(newKeys()));
        ada.lock().await();
        assertThat(Town.ending(town.as("ben").join(ada.invite().orElseThrow()))).isEqualTo(Reason.Kind.SESSION_LOCKED);
    }

    @Test
    void aSessionGetsTheGraceThatItAsksForUpToTheRoutersLimit() throws Exception {
        assertThat(town.host("ada", Town.DEN).grace()).hasSeconds(30);
        assertThat(town.host("ben", Town.DEN.grace(Duration.ZERO)).grace()).isZero();
        assertThat(town.host("cy", Town.DEN.grace(Duration.ofDays(999_999))).grace())
                .hasMinutes(5);
    }
}
