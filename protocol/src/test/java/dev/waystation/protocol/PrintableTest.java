package dev.waystation.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PrintableTest {
    @Test
    void namesInAnyScriptPassUnchanged() {
        assertThat(Printable.escape("Zoë 玩家一 🚀x")).isEqualTo("Zoë 玩家一 🚀x");
    }

    @Test
    void lineBreaksAndEscapeCodesBecomeVisible() {
        String text = "a\nb\r" + (char) 0x1b + "[2J" + (char) 0x9b + (char) 0x202e + (char) 0x2028;
        assertThat(Printable.escape(text)).isEqualTo("a\\nb\\r\\u001b[2J\\u009b\\u202e\\u2028");
    }

    @Test
    void quotedTextCannotEndItsQuotes() {
        assertThat(Printable.quote("x\" left \\")).isEqualTo("\"x\\\" left \\\\\"");
    }
}
