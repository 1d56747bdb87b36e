package dev.waystation.cli;

import dev.waystation.protocol.Printable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Columns that line up on a terminal. Cells may come from the network: they are escaped here. */
final class Table {
    private static final int GAP = 2;

    private final List<List<String>> rows = new ArrayList<>();
    private final int[] widths;

    Table(String... headings) {
        widths = new int[headings.length];
        add(headings);
    }

    void add(String... cells) {
        List<String> row = Arrays.stream(cells).map(Printable::escape).toList();
        for (int column = 0; column < widths.length; column++) {
            widths[column] = Math.max(widths[column], TextWidth.of(row.get(column)));
        }
        rows.add(row);
    }

    boolean isEmpty() {
        return rows.size() == 1;
    }

    List<String> lines() {
        return rows.stream().map(this::line).toList();
    }

    private String line(List<String> row) {
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < widths.length; column++) {
            String cell = row.get(column);
            line.append(cell).append(" ".repeat(widths[column] - TextWidth.of(cell) + GAP));
        }
        return line.toString().stripTrailing();
    }
}
