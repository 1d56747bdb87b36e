package dev.waystation.router.core.internal.memory;

import dev.waystation.router.core.internal.port.ClientTransport;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A place in linked pages, which moves forward. It steps onto a page only when it needs a byte from there. */
public final class PageCursor {
    private @Nullable Page page;
    private int at;

    void place(@Nullable Page page, int at) {
        this.page = page;
        this.at = at;
    }

    void placeAt(PageCursor other) {
        place(other.page, other.at);
    }

    void skip(long count) {
        for (long left = count; left > 0; ) {
            currentPage();
            int part = (int) Math.min(left, Page.BYTES - at);
            at += part;
            left -= part;
        }
    }

    /** Shows the next bytes and moves past them. Returns false if the visitor has had enough. */
    public boolean show(long count, ClientTransport.Visitor visitor) {
        for (long left = count; left > 0; ) {
            Page current = currentPage();
            int part = (int) Math.min(left, Page.BYTES - at);
            if (!current.show(at, part, visitor)) {
                return false;
            }
            at += part;
            left -= part;
        }
        return true;
    }

    private Page currentPage() {
        Page current = Objects.requireNonNull(page);
        if (at == Page.BYTES) {
            current = current.following();
            place(current, 0);
        }
        return current;
    }
}
