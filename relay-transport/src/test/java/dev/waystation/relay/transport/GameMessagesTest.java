package dev.waystation.relay.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.relay.transport.internal.wire.SigningKey;
import dev.waystation.relay.transport.internal.wire.Wire;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.SendResult;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GameMessagesTest {
    private final VirtualWorld world = new VirtualWorld();
    private final VirtualPlayer ada = world.join("ada");
    private final VirtualPlayer bob = world.join("bob");

    @Test
    void theyArriveInOrderWithTheirSendersOwner() {
        VirtualPlayer cy = world.join("cy");
        world.settle();

        assertThat(chat(ada).broadcast("{\"type\":\"closed\"}")).isEqualTo(SendResult.ACCEPTED);
        assertThat(chat(ada).send(bob.owner(), "")).isEqualTo(SendResult.ACCEPTED);
        assertThat(chat(ada).send("nobody", "hi")).isEqualTo(SendResult.NO_SUCH_MEMBER);

        assertThat(heardBy(bob)).containsExactly(ada.owner() + " {\"type\":\"closed\"}", ada.owner() + " ");
        assertThat(heardBy(cy)).hasSize(1);
        assertThat(heardBy(ada)).isEmpty();
    }

    @Test
    void aMessageWaitsUntilTheHubHasVouchedForItsSender() throws Exception {
        SigningKey cy = SigningKey.generate();
        BareMember early = BareMember.joining(world, "cy");
        BareMember stranger = BareMember.joining(world, "stranger");
        var unused = early.session.broadcast(new byte[] {Wire.GAME, 'a'});
        unused = stranger.session.broadcast(new byte[] {Wire.GAME, 'b'});
        assertThat(heardBy(bob)).isEmpty();

        early.inbox.clear();
        early.enter(cy);
        stranger.session.leave();

        assertThat(heardBy(bob)).containsExactly(cy.owner() + " a");
        assertThat(chat(bob).dropped()).isOne();
    }

    @Test
    void anUnreadableOneIsCountedAndTheNextStillComes() {
        var unused = ada.link.messages(Codec.bytes()).broadcast(new byte[] {-1});
        unused = chat(ada).broadcast("ok");

        assertThat(heardBy(bob)).containsExactly(ada.owner() + " ok");
        assertThat(chat(bob).dropped()).isOne();
    }

    @Test
    void sendingTooMuchIsPushedBackBeforeTheHubMinds() {
        int accepted = 0;
        while (chat(ada).broadcast("x".repeat(1 << 20)).accepted()) {
            accepted++;
        }

        assertThat(heardBy(bob)).hasSize(accepted).isNotEmpty();
        assertThat(ada.link.problem()).isEmpty();
        assertThatThrownBy(() -> chat(ada).broadcast("x".repeat(GameMessages.MAX_BYTES + 1)))
                .hasMessage("the message has 1048577 bytes; the limit is 1048576");
        ada.link.close();
        assertThat(chat(ada).broadcast("bye")).isEqualTo(SendResult.CLOSED);
    }

    private static GameMessages<String> chat(VirtualPlayer player) {
        return player.link.messages(Codec.text());
    }

    private List<String> heardBy(VirtualPlayer player) {
        world.settle();
        List<String> heard = new ArrayList<>();
        chat(player).poll((owner, text) -> heard.add(owner + " " + text));
        return heard;
    }
}
