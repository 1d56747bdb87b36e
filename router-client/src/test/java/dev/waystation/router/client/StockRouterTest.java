package dev.waystation.router.client;

import static dev.waystation.router.client.ScriptedRouter.OTHER;
import static dev.waystation.router.client.ScriptedRouter.YOU;
import static dev.waystation.router.client.ScriptedRouter.compressed;
import static dev.waystation.router.client.ScriptedRouter.frame;
import static dev.waystation.router.client.ScriptedRouter.game;
import static dev.waystation.router.client.ScriptedRouter.member;
import static dev.waystation.router.client.ScriptedRouter.session;
import static dev.waystation.router.client.ScriptedRouter.welcome;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.message.RouterMessage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The router is scripted to do what the specification says of orion2re's own. */
@Timeout(120)
class StockRouterTest {
    @AutoClose
    private final ScriptedRouter router = new ScriptedRouter();

    private final ByteArrayOutputStream history = new ByteArrayOutputStream();
    private int linkedBlocks;

    StockRouterTest() throws IOException {}

    @Test
    void theLaneGoesAsPlainMessages() throws Exception {
        Session<byte[]> session = router.seat(ScriptedRouter.game());

        session.broadcastLatest(7, new byte[3]);
        FrameHeader latest = router.read();
        session.forgetLatest(7);
        session.linkQuality();
        session.sendUnreliable(ScriptedRouter.OTHER, new byte[5]);
        FrameHeader unreliable = router.read();

        assertThat(List.of(latest.checkFields(), latest.payloadSize())).isEqualTo(List.of(FrameType.SEND_BROADCAST, 3));
        assertThat(List.of(unreliable.checkFields(), unreliable.target(), unreliable.payloadSize()))
                .isEqualTo(List.of(FrameType.SEND_TO, ScriptedRouter.OTHER, 5));
    }

    /** Compresses every payload that is not empty, opening with the longest match into the history that there is. */
    private void writeLinked(FrameHeader plain) throws Exception {
        byte[] payload = Arrays.copyOfRange(plain.array(), FrameHeader.BYTES, plain.frameSize());
        String earlier = history.toString(ISO_8859_1);
        ByteBuffer block = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);
        int matched = 0;
        for (int length = Math.min(18, payload.length - 5); length >= 7 && matched == 0; length--) {
            int found = earlier.lastIndexOf(new String(payload, 0, length, ISO_8859_1));
            if (found >= 0) {
                block.put((byte) (length - 4)).putShort((short) (earlier.length() - found));
                matched = length;
                linkedBlocks++;
            }
        }
        int literals = payload.length - matched;
        block.put((byte) (Math.min(literals, 15) << 4));
        if (literals >= 15) {
            block.put((byte) (literals - 15));
        }
        block.put(payload, matched, literals);
        history.writeBytes(payload);
        FrameHeader linked =
                compressed(plain.checkFields(), Arrays.copyOf(block.array(), block.position()), payload.length);
        router.write(payload.length == 0 ? plain : linked.request(plain.request()));
    }

    @Test
    void followsLinkedBlocksThroughControlMessagesAndData() throws Exception {
        Session<String> session =
                game().messages(Codec.text()).build().host(router.address(), SessionOptions.named("Den"));
        writeLinked(welcome(0, 0).toFrame(YOU).request(router.accept().request()));
        int register = router.read().request();
        writeLinked(new RouterMessage.Registered(session("Den")).toFrame(YOU).request(register));
        writeLinked(new RouterMessage.MemberList(1, List.of(member(YOU)))
                .toFrame(YOU)
                .request(register));
        writeLinked(
                new RouterMessage.MemberJoined(1, member(OTHER)).toFrame(YOU).request(2));
        writeLinked(new RouterMessage.Ok("still there?").toFrame(YOU));
        List<String> sent = List.of("hello hello hello", "", "hello hello hello", "still there? yes", "x");
        for (String message : sent) {
            writeLinked(frame(FrameType.GAME_DATA, message.getBytes(UTF_8)));
        }
        writeLinked(new RouterMessage.Left(ScriptedRouter.text("hello hello, goodbye")).toFrame(YOU));

        assertThat(session.closed().await().message()).isEqualTo("hello hello, goodbye");
        List<String> received = new ArrayList<>();
        session.poll((from, message) -> received.add(message));
        assertThat(received).isEqualTo(sent);
        assertThat(session.members()).extracting(Member::id).containsExactly(YOU, OTHER);
        assertThat(linkedBlocks).isGreaterThanOrEqualTo(3);
    }

    @Test
    void aMessageThatItWouldDropIsAnErrorAtTheSender() throws Exception {
        Session<byte[]> session = router.seat(game());
        assertThatThrownBy(() -> session.broadcast(new byte[4_177_868]))
                .isInstanceOf(MessageTooLargeException.class)
                .hasMessageContaining("at most 4177867");
        assertThat(session.send(OTHER, new byte[4_177_867])).isEqualTo(SendResult.ACCEPTED);
        assertThat(router.read().payloadSize()).isEqualTo(4_177_867);
    }

    @Test
    void aMessageThatCrossesItsRecipientsDepartureDoesNotEndTheSession() throws Exception {
        Session<byte[]> session = router.seat(game());
        session.send(OTHER, new byte[1]);
        router.write(new RouterMessage.MemberLeft(1, member(OTHER)).toFrame(YOU));
        router.answer(router.read(), new RouterMessage.Failure(9, ScriptedRouter.text("target not found")));
        Request<Session<byte[]>> lock = session.lock();
        router.answer(router.read(), new RouterMessage.Ok("session closed"));
        assertThat(lock.await().send(OTHER, new byte[1])).isEqualTo(SendResult.NO_SUCH_MEMBER);
    }

    @Test
    void twoThatShareAnIdStayApartInTheBrowserWithTheirSessions() throws Exception {
        try (ScriptedRouter second = new ScriptedRouter();
                SessionBrowser browser = game().build()
                        .browse(BrowseOptions.withoutLan()
                                .router(router.address())
                                .router(second.address())
                                .timeout(ScriptedRouter.PATIENCE))) {
            for (ScriptedRouter each : List.of(router, second)) {
                each.greet();
                each.answer(each.read(), new RouterMessage.SessionList(List.of(session("Den"))));
            }
            assertThat(browser.finished().await()).hasSize(2);
            assertThat(browser.sessions())
                    .extracting(SessionListing::router)
                    .containsExactlyInAnyOrder(router.address(), second.address());
        }
    }
}
