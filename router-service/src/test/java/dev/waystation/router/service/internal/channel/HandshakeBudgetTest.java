package dev.waystation.router.service.internal.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.router.service.internal.websocket.OriginPolicy;
import dev.waystation.router.service.internal.websocket.UpgradeRequestReader;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class HandshakeBudgetTest {
    private final HandshakeBudget budget = new HandshakeBudget(100);

    private EmbeddedChannel holding(int bytes) {
        EmbeddedChannel channel = new EmbeddedChannel(new UpgradeRequestReader(OriginPolicy.OWN_HOST, budget));
        send(channel, bytes);
        return channel;
    }

    private static void send(EmbeddedChannel channel, int bytes) {
        channel.writeInbound(Unpooled.copiedBuffer("a".repeat(bytes), StandardCharsets.US_ASCII));
    }

    @Test
    void atTheBoundTheLongestSilentIsClosed() {
        EmbeddedChannel slow = holding(40);
        EmbeddedChannel parked = holding(40);
        send(slow, 20);
        assertThat(parked.isOpen()).isTrue();

        EmbeddedChannel newcomer = holding(1);
        assertThat(parked.isOpen()).isFalse();
        assertThatThrownBy(parked::checkException).hasMessageContaining("unfinished");
        assertThat(slow.isOpen() && newcomer.isOpen()).isTrue();
    }

    @Test
    void aSocketThatClosesGivesItsShareBack() {
        EmbeddedChannel staying = holding(50);
        holding(50).finishAndReleaseAll();
        holding(50);
        assertThat(staying.isOpen()).isTrue();
    }
}
