package dev.waystation.router.core.internal.handshake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.fixture.TestClient;
import dev.waystation.router.core.internal.fixture.TestCore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What many players do at once costs the router in proportion to their number. */
class CrowdTest {
    private static final int PLAYERS = 400;
    private static final PropertySet AVATAR = PropertySet.of(Map.of("avatar", "x".repeat(1000)));

    private final TestCore bench = new TestCore(Limits.defaults().with(Limit.CONNECTIONS, PLAYERS));
    private final List<TestClient> players =
            Stream.generate(() -> bench.connect()).limit(PLAYERS).toList();

    @Test
    void joinersShareOneRoster() {
        players.forEach(player -> player.hello("Ada", Feature.LOBBY.mask() | Feature.NO_LINKED_BLOCKS.mask()));
        players.forEach(TestClient::stopReading);
        players.forEach(player -> player.send(quickMatch(AVATAR)));

        // Copies would be 160 MB. Each player has two pages of its own.
        assertThat(bench.count(Counter.MEMORY_BYTES)).isLessThan(5 << 20);
        TestClient last = players.get(PLAYERS - 1);
        last.readAll();
        assertThat(((LobbyMessage.Seated) last.only().message()).members())
                .allMatch(member -> member.properties().equals(AVATAR))
                .extracting(member -> member.info().id())
                .isEqualTo(players.stream().map(player -> player.id).toList());
        players.forEach(TestClient::readAll);
        players.forEach(TestClient::hangUp);
        assertThat(bench.count(Counter.MEMORY_BYTES)).isZero();
    }

    @Test
    void allResumeAtTheLimitOnConnectionsAndAListenerIsWrittenToOnce() {
        TestClient listener = players.get(0).hello("Ada", Feature.LOBBY.mask());
        listener.send(quickMatch(PropertySet.EMPTY));
        List<Token> tokens = new ArrayList<>();
        for (TestClient player : players.subList(1, PLAYERS)) {
            player.send(new ClientMessage.Hello(TestCore.BUILD, FrameHeader.VERSION, Feature.all()));
            player.take();
            player.send(quickMatch(PropertySet.EMPTY));
            tokens.add(((LinkMessage.SeatHeld) player.take().get(0).message()).token());
            player.stopReading();
        }
        bench.advance(Duration.ofMillis(20));
        listener.take();
        int writes = listener.writes;

        players.subList(1, PLAYERS).forEach(TestClient::hangUp);
        List<TestClient> sockets = tokens.stream().map(token -> bench.connect()).toList();
        for (int i = 0; i < tokens.size(); i++) {
            sockets.get(i).stopReading();
            sockets.get(i).send(new LinkMessage.Resume(tokens.get(i), 0, 1));
        }
        bench.advance(Duration.ofMillis(20));

        assertThat(bench.count(Counter.RESUMES)).isEqualTo(PLAYERS - 1);
        assertThat(listener.takeKinds()).hasSize(2 * (PLAYERS - 1)).containsOnly(FrameType.PRESENCE);
        assertThat(listener.writes - writes).isOne();
    }

    private static ClientMessage quickMatch(PropertySet properties) {
        SessionConfig config = new SessionConfig(
                TestCore.BUILD, TestCore.BUILD, PLAYERS, false, false, 30_000, SecretBytes.EMPTY, PropertySet.EMPTY);
        return new LobbyRequest.QuickMatch(config, properties, false);
    }
}
