package dev.waystation.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableTest {
    @ParameterizedTest
    @CsvSource({"Zoë, 3", "Zoe\u0308, 3", "玩家一, 6", "🚀x, 3", "한글, 4", "ｶﾅ, 2", "👍🏽, 2", "👩\u200D🚀, 2", "🇸🇪, 2"})
    void widthIsInCellsOfATerminal(String text, int cells) {
        assertThat(Table.widthOf(text)).isEqualTo(cells);
    }

    @Test
    void columnsLineUpAfterEscaping() {
        Table table = new Table("NAME", "N");
        table.add("玩家一", "1");
        table.add("a\nb", "2");

        assertThat(table.lines()).containsExactly("NAME    N", "玩家一  1", "a\\nb    2");
    }
}
