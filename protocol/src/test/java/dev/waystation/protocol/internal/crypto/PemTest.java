package dev.waystation.protocol.internal.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class PemTest {
    private final byte[] first = new byte[100];
    private final byte[] second = {1, 2, 3};
    private final String text =
            Pem.encode("KEY", first) + "words\n" + Pem.encode("OTHER", first) + Pem.encode("KEY", second);

    @Test
    void readsTheBlocksOfOneLabelWhateverSpacesAnEditorAdded() {
        assertThat(Pem.decode(text, "KEY")).containsExactly(first, second);
        assertThat(Pem.decode(text.replace("\n", "\u00a0\r\n\t"), "KEY")).containsExactly(first, second);
        assertThat(Pem.decode(text, "NONE")).isEmpty();
    }

    @Test
    void aBrokenBlockIsNamed() {
        assertThatThrownBy(() -> Pem.decode(text.substring(0, 50), "OTHER"))
                .hasMessage("is cut short: its KEY has no end");
        assertThatThrownBy(() -> Pem.decode(text.replace("AQID", "A*ID"), "KEY"))
                .hasMessage("is damaged: its KEY is not Base64");
    }
}
