package dev.waystation.examples.skirmish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.examples.skirmish.rules.Battle;
import dev.waystation.examples.skirmish.rules.Rules;
import dev.waystation.examples.skirmish.rules.World;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class TerminalViewTest {
    @Test
    void namesAndChatCannotSendEscapeCodesOrForgeLines() {
        String hostile = "Zoë\u001b[2J\u009b\r\nforged";
        Battle battle = Battle.begin(World.generate(1), 1, 1, List.of("Ada", hostile));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        View view = new TerminalView(new PrintStream(bytes, true, UTF_8), false);

        view.say("<" + hostile + "> " + hostile);
        view.show(Rules.play(battle, List.of()), 0, List.of(0));

        assertThat(bytes.toString(UTF_8))
                .doesNotContain("\u001b", "\u009b", "\nforged")
                .contains("2 Zoë\\u001b[2J\\u009b\\r\\nforged (AI)", "[1]", " F ", "Game over: Ada and Zoë");
    }
}
