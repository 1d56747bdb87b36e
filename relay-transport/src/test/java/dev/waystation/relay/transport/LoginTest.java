package dev.waystation.relay.transport;

import static dev.waystation.relay.transport.VirtualWorld.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.HubMessage.Status;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.transport.internal.json.Json;
import dev.waystation.relay.transport.internal.wire.Login;
import dev.waystation.relay.transport.internal.wire.SigningKey;
import dev.waystation.relay.transport.internal.wire.Wire;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.SessionOptions;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Members who try to be someone else. */
class LoginTest {
    private static final SigningKey ADA = SigningKey.generate();
    private static final SigningKey MALLORY = SigningKey.generate();

    private final VirtualWorld world = new VirtualWorld();

    @Test
    void knowingAPlayersPublicKeyIsNotEnough() throws Exception {
        VirtualPlayer ada = world.join("ada", ADA);
        BareMember mallory = BareMember.joining(world, "mallory");

        mallory.logIn(ADA, login -> login.proof(MALLORY, 1, false));

        assertThat(mallory.awaitRemoval()).isEqualTo("signature: was not made with that key for this login");
        world.settle();
        assertThat(ada.farewell).isNull();
    }

    @Test
    void aLoginThatWasOverheardCannotBeReplayed() throws Exception {
        List<byte[]> overheard = new ArrayList<>();
        BareMember ada = BareMember.joining(world, "ada");
        ada.logIn(ADA, login -> {
            overheard.addAll(List.of(Login.offer(login.player), login.proof(ADA, 1, false)));
            return overheard.get(1);
        });
        ada.readUntil("who_is_there");
        BareMember mallory = BareMember.joining(world, "mallory");

        overheard.forEach(message -> mallory.send(mallory.host(), message));

        assertThat(mallory.awaitRemoval()).startsWith("signature: ");
    }

    @Test
    void theHubsOwnSignatureDoesNotLogAnyoneInAsTheHub() throws Exception {
        BareMember mallory = BareMember.joining(world, "mallory");
        mallory.send(mallory.host(), Login.offer(Login.Side.fresh(mallory.id(), world.hub.identity)));

        mallory.send(mallory.nextText().replace("\"challenge\"", "\"proof\",\"link\":1"));

        assertThat(mallory.awaitRemoval()).startsWith("signature: ");
    }

    @Test
    void nothingCountsBeforeTheLogin() throws Exception {
        VirtualPlayer ada = world.join("ada", ADA);
        VirtualPlayer bob = world.join("bob");
        BareMember mallory = BareMember.joining(world, "mallory");
        PlayerMessage report = new PlayerMessage.Report(VirtualWorld.report(ada.owner(), START, 1));

        mallory.send(mallory.host(), Json.write(report));

        assertThat(mallory.awaitRemoval()).isEqualTo("type: expected \"login\" at this point of the login");
        world.settle();
        assertThat(bob.reports).isEmpty();
    }

    @Test
    void aCallIsTheCallersWhateverItClaims() throws Exception {
        VirtualPlayer ada = world.join("ada", ADA);
        VirtualPlayer bob = world.join("bob");
        ada.call(new Command.Claim(1, bob.owner(), 1));
        BareMember mallory = BareMember.joining(world, "mallory");
        mallory.enter(MALLORY);

        mallory.send("""
                {"type":"call","number":2,"owner":"%1$s","command":
                {"type":"request","verb":"cancel","craft_id":1,"owner":"%1$s","player":"%1$s"}}""".formatted(ada.owner()));

        assertThat(mallory.readUntil("\"answer\"")).contains("no_dock");
        assertThat(world.hub.hub.ledger().records()).hasSize(1);
    }

    @Test
    void aPlayerIgnoresRelayMessagesFromAnyoneButTheHub() throws Exception {
        VirtualPlayer ada = world.join("ada", ADA);
        BareMember mallory = BareMember.joining(world, "mallory");
        ByteArrayOutputStream batch = new ByteArrayOutputStream();
        batch.write(Wire.BATCH);
        batch.write(Wire.encode(new HubMessage.Report(VirtualWorld.report("ghost", START, 1))));
        batch.write("\nreceipt!".getBytes(UTF_8));

        assertThat(mallory.session.broadcast(batch.toByteArray()).accepted()).isTrue();
        assertThat(mallory.session.broadcast(Wire.encode(Wire.closed("Go."))).accepted())
                .isTrue();
        world.settle();

        assertThat(ada.reports).isEmpty();
        assertThat(ada.link.isConnected()).isTrue();
    }

    @Test
    void aHostWithAnotherKeyIsNotTakenForTheHub() throws Exception {
        BareMember impostor = impostor();
        VirtualPlayer ada = lure(impostor);
        byte[] offer = impostor.next();
        Login.Side player = Login.readOffer(guestOf(impostor), offer);

        impostor.send(player.member, new Login(Login.Side.fresh(impostor.id(), MALLORY), player).challenge(MALLORY));

        assertRefusedWithoutAProof(ada, impostor);
    }

    @Test
    void aHostThatPassesTheLoginOnToTheRealHubIsFoundOut() throws Exception {
        BareMember impostor = impostor();
        BareMember accomplice = BareMember.joining(world, "accomplice");
        VirtualPlayer ada = lure(impostor);

        accomplice.send(accomplice.host(), impostor.next());
        byte[] realChallenge = accomplice.next();
        impostor.send(guestOf(impostor), realChallenge);

        assertRefusedWithoutAProof(ada, impostor);
    }

    @Test
    void aLinkThatMissedBeingReplacedCannotTakeTheSeatBack() {
        VirtualPlayer first = world.join("first", ADA);
        first.suspend();
        first.machine.unplug();
        world.net.run(ofSeconds(90));
        VirtualPlayer second = world.join("second", ADA);

        first.machine.plugIn();
        first.resume();
        world.runUntil(() -> first.farewell != null);

        assertThat(first.farewell).isEqualTo("You have logged in from somewhere else.");
        world.settle();
        assertThat(second.link.isConnected()).isTrue();
    }

    @Test
    void theOthersSeeNoGapWhenASessionIsTakenOver() {
        VirtualPlayer bob = world.join("bob");
        world.join("first", ADA);
        world.join("second", ADA);
        world.settle();

        assertThat(bob.received)
                .filteredOn(HubMessage.Presence.class::isInstance)
                .extracting(presence -> ((HubMessage.Presence) presence).status())
                .containsOnly(Status.LIVE);
    }

    @Test
    void aMemberThatNeverLogsInLosesItsPlace() throws Exception {
        BareMember idler = BareMember.joining(world, "idler");
        world.net.run(ofSeconds(29));
        assertThat(idler.session.closed().isDone()).isFalse();

        assertThat(idler.awaitRemoval()).isEqualTo("Your game did not log in to the relay.");
    }

    @Test
    void aWrongPasswordEndsTheLinkAndTheRightOneGetsIn() {
        VirtualWorld guarded = new VirtualWorld(HubOptions.named("Sol").password("sesame"));
        VirtualPlayer wrong = new VirtualPlayer(guarded, "wrong", guarded.invite, "", MALLORY);
        VirtualPlayer right = new VirtualPlayer(guarded, "right", guarded.invite, "sesame", ADA);

        guarded.runUntil(() -> right.greeted && wrong.farewell != null);

        assertThat(wrong.farewell).contains("password");
    }

    @Test
    void anInviteThatNamesNoHubIsRefused() {
        Invite plain = world.hub.sessionHost.session().invite().orElseThrow();

        assertThatThrownBy(() -> new VirtualPlayer(world, "ada", plain, "", ADA))
                .hasMessageStartingWith("that invite does not name a relay's hub");
    }

    private BareMember impostor() {
        return new BareMember(
                world,
                VirtualWorld.gameOn(world.net.machine("impostor")).host(world.router, SessionOptions.named("Sol")));
    }

    private VirtualPlayer lure(BareMember impostor) {
        Invite forged = impostor.session.invite().orElseThrow().withTag(world.hub.identity.owner());
        return new VirtualPlayer(world, "ada", forged, "", ADA);
    }

    private static int guestOf(BareMember host) {
        return host.session.members().get(1).id();
    }

    private void assertRefusedWithoutAProof(VirtualPlayer player, BareMember impostor) {
        world.runUntil(() -> player.link.problem().isPresent());
        world.settle();
        assertThat(player.link.problem()).contains("The session's host is not the hub that the invite names.");
        assertThat(impostor.inbox).noneMatch(message -> new String(message, UTF_8).contains("proof"));
        assertThat(player.received).isEmpty();
    }
}
