package dev.waystation.cli.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waystation.cli.config.TextFile;
import dev.waystation.cli.terminal.UsageException;
import dev.waystation.files.internal.PrivateFiles;
import dev.waystation.router.client.Ticket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Where a chat keeps its ticket, so that the next one can take its seat if this one is killed. */
record TicketFile(Path path) {
    /** Throws a {@link UsageException} for a file that holds something else, which is then never replaced. */
    Optional<Ticket> read() {
        String text = Files.exists(path) ? TextFile.read(path) : "";
        try {
            return text.isBlank() ? Optional.empty() : Optional.of(Ticket.decode(text));
        } catch (IllegalArgumentException e) {
            throw new UsageException(path + ": " + e.getMessage() + "; delete it, or name another file");
        }
    }

    /** Only the file's owner can read it, since a ticket is a secret. */
    void write(Ticket ticket) throws IOException {
        try {
            PrivateFiles.replace(path, out -> out.write((ticket.encode() + "\n").getBytes(UTF_8)));
        } catch (IOException e) {
            throw new IOException("cannot write " + path + "; check that its folder exists and can be written to", e);
        }
    }

    void delete() throws IOException {
        Files.deleteIfExists(path);
    }
}
