package dev.waystation.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

class Utf8ArgumentsTest {
    @Test
    void onlyArgumentsThatAreOnTheCommandLineAreRecovered() {
        byte[] commandLine = "java\0@file\0Zoë\0\0".getBytes(StandardCharsets.UTF_8);

        assertThat(Utf8Arguments.recover(List.of("a", "b", "\uFFFD", "Zo\uFFFD\uFFFD", ""), commandLine))
                .containsExactly("a", "b", "\uFFFD", "Zoë", "");
    }
}
