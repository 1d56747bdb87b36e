package dev.waystation.cli;

import dev.waystation.router.client.Ticket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;

/** Where a chat keeps its ticket, so that the next one can take its seat if this one is killed. */
record TicketFile(Path path) {
    /** Throws a {@link Mistake} for a file that holds something else, which is then never replaced. */
    Optional<Ticket> read() {
        String text = Files.exists(path) ? TextFile.read(path) : "";
        try {
            return text.isBlank() ? Optional.empty() : Optional.of(Ticket.decode(text));
        } catch (IllegalArgumentException e) {
            throw new Mistake(path + ": " + e.getMessage() + "; delete it, or name another file");
        }
    }

    /** A temporary file is its owner's alone, as a ticket must be. */
    void write(Ticket ticket) throws IOException {
        try {
            Path draft = Files.createTempFile(path.toAbsolutePath().getParent(), "ticket", ".new");
            Files.move(Files.writeString(draft, ticket.encode() + "\n"), path, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new IOException("cannot write " + path + "; check that its folder exists and can be written to", e);
        }
    }

    void delete() throws IOException {
        Files.deleteIfExists(path);
    }
}
