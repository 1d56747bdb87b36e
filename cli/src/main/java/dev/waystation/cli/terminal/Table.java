package dev.waystation.cli.terminal;

import dev.waystation.protocol.Printable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jline.utils.WCWidth;

/** Columns that line up on a terminal. Cells may come from the network: they are escaped here. */
public final class Table {
    private static final int GAP = 2;

    private final List<List<String>> rows = new ArrayList<>();
    private final int[] widths;

    public Table(String... headings) {
        widths = new int[headings.length];
        add(headings);
    }

    public void add(String... cells) {
        List<String> row = Arrays.stream(cells).map(Printable::escape).toList();
        for (int column = 0; column < widths.length; column++) {
            widths[column] = Math.max(widths[column], widthOf(row.get(column)));
        }
        rows.add(row);
    }

    public boolean isEmpty() {
        return rows.size() == 1;
    }

    public List<String> lines() {
        return rows.stream().map(this::line).toList();
    }

    /** In cells of a terminal, where an accent takes none, and a Chinese character or an emoji two. */
    static int widthOf(String text) {
        int cells = 0;
        for (int at = 0; at < text.length(); at += WCWidth.charCountForGraphemeCluster(text, at)) {
            cells += Math.max(0, WCWidth.wcwidthForGraphemeCluster(text, at));
        }
        return cells;
    }

    private String line(List<String> row) {
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < widths.length; column++) {
            String cell = row.get(column);
            line.append(cell).append(" ".repeat(widths[column] - widthOf(cell) + GAP));
        }
        return line.toString().stripTrailing();
    }
}
