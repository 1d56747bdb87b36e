package dev.waystation.protocol.internal.message;

import static dev.waystation.protocol.internal.frame.FrameDecoderTest.hex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PayloadTest {
    private static Object read(FrameType kind, String payload) throws PayloadException {
        return Messages.read(
                kind, new FrameHeader().wrap(new byte[FrameHeader.BYTES], 0), new PayloadReader(hex(payload)));
    }

    private static WireString text(String text) {
        return WireString.of("name", text, 63);
    }

    @Test
    void helloHasTheSpecificationsBytes() {
        byte[] frame = new ClientMessage.Hello(text("Ada"), 2, 0).toFrame().array();
        assertThat(Arrays.copyOfRange(frame, FrameHeader.BYTES, frame.length))
                .isEqualTo(hex("03000000 416461 02000000"));
    }

    @Test
    void aSessionsFieldsComeInTheSpecificationsOrderAndAnyNonZeroByteIsTrue() throws PayloadException {
        assertThat(read(FrameType.JOINED_SESSION, "07000000 0100000072 010000006e 0100000068 0200 0400 0100000062 80"))
                .isEqualTo(new RouterMessage.Joined(
                        new SessionInfo(7, text("r"), text("n"), text("h"), 2, 4, text("b"), true)));
    }

    @Test
    void aMemberEventIsAppliedByItsNumberAndNotItsKind() throws PayloadException {
        assertThat(read(FrameType.MEMBER_JOINED, "02000000 09000000 010000006e 0100000062 00"))
                .isEqualTo(new RouterMessage.MemberLeft(0, new MemberInfo(9, text("n"), text("b"), false)));
    }

    @Test
    void aStringEndsAtItsFirstNul() throws PayloadException {
        assertThat(read(FrameType.LEFT_SESSION, "03000000 610062")).isEqualTo(new RouterMessage.Left(text("a")));
    }

    @ParameterizedTest
    @CsvSource({
        "HELLO, 40000000, a string of 64 bytes is over its limit of 63",
        "REGISTER_SESSION, 80000000, a string of 128 bytes is over its limit of 127",
        "REMOVE_MEMBER, 01040000, a string of 1025 bytes is over its limit of 1024",
        "ERROR, 01000000 00010000, a string of 256 bytes is over its limit of 255",
        "JOIN_SESSION, ffffffff, a string of 4294967295 bytes",
        "SESSION_LIST, ffffffff, a list of 4294967295 entries",
        "MEMBER_LIST, fe7f0000, a list of 32766 entries",
        "MEMBER_LIST, fd7f0000, cut short",
        "WELCOME, 00000000 00000000, network id 0 is not in",
        "WELCOME, fe7f0000 00000000, network id 32766 is not in",
        "MEMBER_LEFT, 03000000, unknown member event 3",
    })
    void anAbsurdCountIsRefusedByName(FrameType kind, String payload, String error) {
        assertThatThrownBy(() -> read(kind, payload))
                .isInstanceOf(PayloadException.class)
                .hasMessageContaining(error);
    }

    @Test
    void textIsRefusedRatherThanChanged() {
        assertThat(text("🚀".repeat(15) + "玩").text()).isEqualTo("🚀".repeat(15) + "玩");
        assertThatThrownBy(() -> text("🚀".repeat(16))).hasMessageContaining("64 bytes of UTF-8; at most 63");
        assertThatThrownBy(() -> text("a\0b")).hasMessageContaining("NUL");
        assertThatThrownBy(() -> text("🚀".substring(1))).hasMessageContaining("surrogate");
    }

    @Test
    void cuttingKeepsWholeCharacters() {
        assertThat(WireString.cut("a🚀b", 4).text()).isEqualTo("a");
        assertThat(WireString.cut("a🚀b", 5).text()).isEqualTo("a🚀");
    }

    @ParameterizedTest
    @EnumSource
    void aFarewellIsReadBackFromItsWording(Farewell farewell) {
        RouterMessage.Failure failure = farewell.message("x".repeat(300));
        assertThat(Farewell.of(failure)).isEqualTo(farewell);
        assertThat(Farewell.of(new RouterMessage.Failure(failure.code(), text("other words"))))
                .isNull();
    }

    @Test
    void discoveryHasTheSpecificationsBytes() {
        assertThat(Discovery.probe()).isEqualTo(hex("4f325244 0100 0100"));
        assertThat(Discovery.isProbe(hex("4f325244 0100 0100 00"))).isFalse();
        assertThat(new Discovery.Reply(47_800, text("i"), text("n")).toBytes())
                .isEqualTo(hex("4f325244 0100 0200 b8ba 0200 0100000069 010000006e"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "4f325244 0100 0100",
                "4f325244 0200 0200 b8ba 0200 00000000 00000000",
                "4f325244 0100 0200 0000 0200 00000000 00000000",
                "4f325244 0100 0200 b8ba 0100 00000000 00000000",
                "4f325244 0100 0200 b8ba 0200 00000000 00000000 00",
            })
    void aDatagramThatIsNotExactlyAReplyIsRefused(String datagram) {
        assertThatThrownBy(() -> Discovery.Reply.read(new PayloadReader(hex(datagram))))
                .isInstanceOf(PayloadException.class);
    }
}
