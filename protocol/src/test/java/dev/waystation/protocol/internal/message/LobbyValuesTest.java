package dev.waystation.protocol.internal.message;

import static dev.waystation.protocol.internal.frame.FrameDecoderTest.hex;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.internal.crypto.CodeClaim;
import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LobbyValuesTest {
    private static PropertySet set(String... keysAndValues) {
        Map<String, String> map = new HashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            map.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        return PropertySet.of(map);
    }

    /** The key is the first of RFC 8032. The code and the signature were worked out with OpenSSL and Python. */
    @Test
    void aLastingCodeAndItsClaimHaveTheDocumentedBytes() throws Exception {
        SecretBytes key = SecretBytes.of(hex("d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"));
        CodeClaim claim = new CodeClaim(
                key,
                SecretBytes.of(hex("b5aabf3a5bb058e60521f437d339e59618ee7ce31ba84e7d3ba36f1d5371ce43"
                        + "2677661799dc17f7e8871ccc0c1e242627255926020e7da475d1046e812dfe02")));

        assertThat(claim.code().text()).isEqualTo("157M-53TB-700Y-AFWV-3A8Z");
        assertThat(claim.answers(SecretBytes.of(new byte[32]))).isTrue();
        assertThat(claim.answers(key)).isFalse();
    }

    @Test
    void enteringHasTheDocumentedBytesAndShowsNoSecret() {
        LobbyRequest enter = new LobbyRequest.Enter(
                0,
                InviteCode.parse("K7QM-2XWD"),
                WireString.cut("b", 1),
                SecretBytes.of("pw".getBytes(UTF_8)),
                set("a", "1"));
        byte[] frame = enter.toFrame().array();

        assertThat(Arrays.copyOfRange(frame, FrameHeader.BYTES, frame.length))
                .isEqualTo(hex("01 080000004b37514d32585744 0100000062 020000007077 01000000 0100000061 0100000031"));
        assertThat(enter.toString()).doesNotContain("K7QM", "pw");
    }

    @Test
    void aFilterMatchesWholeKeysAndValues() {
        PropertySet session = set("map", "ice", "mode", "duel", "é", "x");

        assertThat(List.of(set(), set("mode", "duel"), set("é", "x", "map", "ice"), session))
                .allMatch(session::containsAll);
        assertThat(List.of(set("map", "ic"), set("ma", "pice"), set("map", "duel"), set("map", "ice", "z", "1")))
                .noneMatch(session::containsAll);
    }

    @Test
    void propertiesStopAtTheirBounds() {
        PropertySet sixteen =
                IntStream.range(0, 16).mapToObj(i -> set("k" + i, "v")).reduce(PropertySet.EMPTY, PropertySet::with);

        assertThat(sixteen.with(set("k0", "", "new", "v")).toMap()).hasSize(16).doesNotContainKey("k0");
        assertThatThrownBy(() -> sixteen.with(set("new", "v"))).hasMessage("that makes 17 properties; at most 16 fit");
        assertThat(set("k", "v".repeat(1023)).toMap()).hasSize(1);
        assertThatThrownBy(() -> set("k", "v".repeat(1024))).hasMessageContaining("take 1025 bytes");
    }

    @ParameterizedTest
    @CsvSource({
        "SET_MEMBER_PROPERTIES, 11000000, a list of 17 entries",
        "SET_MEMBER_PROPERTIES, 01000000 00000000 00000000, a property needs a key",
        "SET_MEMBER_PROPERTIES, 02000000 0100000061 00000000 0100000061 00000000, is there twice",
        "ENTER, 01 080000006b37716d32787764, an invite code is 8 or 20 symbols",
        "ENTER, 00 00000000 00010000, a field of 256 bytes is over its limit of 255",
        "DEPARTED, 01000000 06, unknown cause 6",
    })
    void aBadFieldIsRefusedByName(FrameType kind, String payload, String error) {
        FrameHeader header = new FrameHeader().wrap(new byte[FrameHeader.BYTES], 0);
        assertThatThrownBy(() -> Messages.read(kind, header, new PayloadReader(hex(payload))))
                .isInstanceOf(PayloadException.class)
                .hasMessageContaining(error);
    }

    @Property(seed = "5", tries = 50)
    void aListingKnowsItsSize(@ForAll long seed) {
        Listing listing = new LobbySamples(new Samples(seed)).listing();
        assertThat(listing.writeTo(new PayloadWriter()).toBytes()).hasSize(listing.wireSize());
    }
}
