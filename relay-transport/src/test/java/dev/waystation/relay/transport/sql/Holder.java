package dev.waystation.relay.transport.sql;

import dev.waystation.relay.hub.LedgerStorage.Account;
import dev.waystation.relay.hub.LedgerStorage.Entry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A process that commits one revision after another, and prints each once it is confirmed. */
public final class Holder {
    private Holder() {}

    public static void main(String[] arguments) throws IOException {
        String place = System.getenv("WORLD");
        try (SqlStorage storage =
                place.startsWith("jdbc:") ? SqlStorage.open(place) : SqlStorage.open(Path.of(place))) {
            for (long revision = 1; !System.out.checkError(); revision++) {
                Account account = new Account("ada", "Ada", revision, true);
                storage.commit(new Entry(revision, 0, null, List.of(), List.of(), List.of(account)));
                System.out.println(revision);
            }
        }
    }
}
