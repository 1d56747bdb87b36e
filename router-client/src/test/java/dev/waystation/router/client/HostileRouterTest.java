package dev.waystation.router.client;

import static dev.waystation.router.client.ScriptedRouter.OTHER;
import static dev.waystation.router.client.ScriptedRouter.YOU;
import static dev.waystation.router.client.ScriptedRouter.compressed;
import static dev.waystation.router.client.ScriptedRouter.frame;
import static dev.waystation.router.client.ScriptedRouter.game;
import static dev.waystation.router.client.ScriptedRouter.member;
import static dev.waystation.router.client.ScriptedRouter.welcome;
import static dev.waystation.router.client.ScriptedRouter.zeros;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.message.Farewell;
import dev.waystation.protocol.internal.message.RouterMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(120)
class HostileRouterTest {
    @AutoClose
    private final ScriptedRouter router = new ScriptedRouter();

    HostileRouterTest() throws IOException {}

    private static byte[] hex(String text) {
        return HexFormat.of().parseHex(text);
    }

    private static FrameHeader raw(byte[] bytes) {
        return new FrameHeader().wrap(bytes, 0);
    }

    static Stream<Arguments> nonsense() {
        return Stream.of(
                arguments(raw(hex("ffffff7f")), "frame length 2147483647"),
                arguments(raw("HTTP/1.1 400 Bad Request\r\n".getBytes(UTF_8)), "frame length"),
                arguments(frame(FrameType.SESSION_LIST, hex("ffffff7f")), "a list of 2147483647 entries"),
                arguments(frame(FrameType.MEMBER_LIST, hex("ff000000")), "cut short"),
                arguments(frame(FrameType.LEFT_SESSION, hex("ffffffff")), "a string of 4294967295 bytes"),
                arguments(frame(FrameType.HELLO, hex("")), "not a control message from a router"),
                arguments(compressed(FrameType.GAME_DATA, hex("00"), 16_000_000), "cannot hold a payload of 16000000"),
                arguments(compressed(FrameType.GAME_DATA, hex("13780000503132333435"), 13), "outside the history"),
                arguments(compressed(FrameType.GAME_DATA, hex("1378ffff503132333435"), 13), "outside the history"),
                arguments(zeros(FrameType.SESSION_LIST, 16_000_000), "bytes too many"),
                arguments(frame(FrameType.GAME_DATA, hex("00")).sender(9), "9 is not a member"),
                arguments(new RouterMessage.MemberJoined(1, member(OTHER)).toFrame(YOU), "in the session twice"),
                arguments(new RouterMessage.MemberLeft(1, member(9)).toFrame(YOU), "9 is not a member"),
                arguments(new RouterMessage.MemberList(1, List.of()).toFrame(YOU), "follows no join"),
                arguments(welcome(0, 0).toFrame(YOU), "a second WELCOME"));
    }

    @ParameterizedTest(name = "{index}: {1}")
    @MethodSource("nonsense")
    void nonsenseIsOneCleanCloseAfterTheMessagesBeforeIt(FrameHeader nonsense, String words) throws Exception {
        Session<byte[]> session = router.seat(game());
        router.write(frame(FrameType.GAME_DATA, hex("07")));
        router.write(nonsense);

        Reason reason = session.closed().await();
        assertThat(reason.kind()).isEqualTo(Reason.Kind.PROTOCOL_ERROR);
        assertThat(reason.message()).contains(words);
        List<byte[]> messages = new ArrayList<>();
        assertThat(session.poll((from, message) -> messages.add(message)))
                .as("joined, message, closed")
                .isEqualTo(3);
        assertThat(messages).containsExactly(hex("07"));
        assertThatThrownBy(router::read).isInstanceOf(IOException.class);
    }

    @Test
    void aRouterThatPromisedNoLinkedBlocksIsHeldToIt() throws Exception {
        Session<byte[]> session = router.seat(game(), welcome(Feature.NO_LINKED_BLOCKS.mask(), 0));
        router.write(compressed(FrameType.GAME_DATA, hex("030100503132333435"), 12));
        assertThat(session.closed().await().message()).contains("outside the history");
    }

    @Test
    void aClaimedLimitAboveTheProtocolsIsNotBelieved() throws Exception {
        assertThat(router.seat(game(), welcome(Feature.ROUTER_DETAILS.mask(), -1))
                        .maxMessageBytes())
                .isEqualTo(Protocol.MAX_PAYLOAD_BYTES);
    }

    @Test
    void anAnswerOfTheWrongKindFailsItsRequestAndCloses() throws Exception {
        Session<byte[]> session = router.seat(game());
        Request<?> lock = session.lock();
        router.answer(router.read(), new RouterMessage.SessionList(List.of()));
        assertThatThrownBy(lock::await).hasMessageContaining("expected Ok, got SessionList");
        assertThat(session.closed().await().kind()).isEqualTo(Reason.Kind.PROTOCOL_ERROR);
    }

    @Test
    void anUnknownErrorIsARefusalWhoseWordsCannotForgeALogLine() throws Exception {
        Session<byte[]> session = game().build().join(router.address(), 1);
        router.greet();
        router.answer(router.read(), new RouterMessage.Failure(99, ScriptedRouter.text("no\n\033[2J")));
        Reason reason = session.closed().await();
        assertThat(reason.kind()).isEqualTo(Reason.Kind.REFUSED);
        assertThat(reason.message()).isEqualTo("no\n\033[2J");
        assertThat(reason).hasToString("no\\n\\u001b[2J");
    }

    @Test
    void aFarewellGivesItsOwnReason() throws Exception {
        Session<byte[]> session = router.seat(game());
        router.write(Farewell.TOO_SLOW.message("behind").toFrame(YOU));
        assertThat(session.closed().await().kind()).isEqualTo(Reason.Kind.TOO_SLOW);
    }

    @Test
    void hangingUpInsideAFrameIsALostRouter() throws Exception {
        Session<byte[]> session = router.seat(game());
        router.write(raw(hex("00000001")));
        router.hangUp();
        assertThat(session.closed().await().kind()).isEqualTo(Reason.Kind.ROUTER_LOST);
    }
}
