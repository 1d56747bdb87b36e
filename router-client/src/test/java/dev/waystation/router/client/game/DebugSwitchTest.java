package dev.waystation.router.client.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DebugSwitchTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "net_debug_enabled = true",
                "interface net_debug_enabled = true;",
                "\t interface\tNET_DEBUG_ENABLED=True ; \r\n",
                "a = 1\rnet_debug_enabled: yes\r",
                "net_debug_enabled\u00a0=\u00a0“true”",
                "net_debug_enabled = \"1\" # for the bug report",
                "net_debug_enabled = on// for the bug report",
                "interface router = \"a//b;#\"; interface net_debug_enabled = true;",
                "mods = mods/*.zip\nnet_debug_enabled = true",
                "title = Ada's \"game\nnet_debug_enabled = true",
                "/* one\n; two */ net_debug_enabled = /* three */ true",
                "[network]\nnet_debug_enabled = maybe\nnet_debug_enabled = true\nnet_debug_enabled_too = false"
            })
    void isOn(String text) throws IOException {
        assertThat(read(text)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "net_debug_enabled = true\nnet_debug_enabled = false",
                "# net_debug_enabled = true",
                "  ; net_debug_enabled = true",
                "// a = 1; interface net_debug_enabled = true;",
                "/*\ninterface net_debug_enabled = true;\n*/",
                "old_net_debug_enabled = true",
                "hint = \"try; net_debug_enabled = true\""
            })
    void isOff(String text) throws IOException {
        assertThat(read(text)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsEachEncodingWithAndWithoutAByteOrderMark(String name) throws IOException {
        // In UTF-16, one byte of 上 is that of a line feed.
        String text = "net_debug_enabled = true\r\n# 上net_debug_enabled = false\r\n";
        for (String mark : new String[] {"", "\ufeff"}) {
            Path file = Files.writeString(folder.resolve("game.cfg"), mark + text, Charset.forName(name));
            assertThat(DebugSwitch.isOn(file)).isTrue();
        }
    }

    @Test
    void readsAWindowsCodePage() throws IOException {
        String text = "name = Zoë\nnet_debug_enabled = true";
        assertThat(DebugSwitch.isOn(Files.writeString(folder.resolve("game.cfg"), text, Charset.forName("cp1252"))))
                .isTrue();
    }

    @Test
    void unusableFileSaysWhy() {
        assertThatThrownBy(() -> read("\r\nnet_debug_enabled = ture;"))
                .hasMessage("line 2 sets net_debug_enabled to \"ture\"; use true or false");
        assertThatThrownBy(() -> read(" ".repeat(DebugSwitch.MAX_FILE_BYTES + 1)))
                .hasMessageContaining("is over");
        assertThatThrownBy(() -> DebugSwitch.isOn(folder)).hasMessageContaining("not a file");
    }

    private boolean read(String text) throws IOException {
        return DebugSwitch.isOn(Files.writeString(folder.resolve("game.cfg"), text));
    }
}
