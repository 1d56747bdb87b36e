package dev.waystation.examples.skirmish;

import dev.waystation.examples.skirmish.rules.Battle;
import dev.waystation.examples.skirmish.rules.Snapshot;
import dev.waystation.router.client.Ticket;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One player's save. It is also held in memory, so that a game can be resumed even when the disk is full. */
final class SaveFile implements Saves {
    private final Path folder;
    private final Path path;
    private final Path ticketPath;
    private @Nullable Battle last;

    SaveFile(Path folder, String player) {
        this.folder = folder;
        this.path = pathOf(folder, player, ".save");
        this.ticketPath = pathOf(folder, player, ".ticket");
    }

    static Path pathOf(Path folder, String player, String ending) {
        return folder.resolve(URLEncoder.encode(player, StandardCharsets.UTF_8).replace("*", "%2A") + ending);
    }

    /** Replaces the file in one step, so that a game that is killed leaves a whole save. */
    @Override
    public void keep(Battle battle) throws IOException {
        last = battle;
        makeFolder();
        Path draft = Files.write(Path.of(path + ".new"), Snapshot.of(battle));
        Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public Optional<Battle> last() throws IOException {
        if (last == null && Files.exists(path)) {
            try (InputStream in = Files.newInputStream(path)) {
                last = Snapshot.read(in.readNBytes(Snapshot.MAX_BYTES));
            } catch (IOException e) {
                throw new IOException("cannot load " + path + ": " + e.getMessage(), e);
            }
        }
        return Optional.ofNullable(last);
    }

    /** A temporary file is its owner's alone, as a ticket must be. */
    @Override
    public void keepTicket(@Nullable Ticket ticket) throws IOException {
        if (ticket == null) {
            Files.deleteIfExists(ticketPath);
            return;
        }
        makeFolder();
        Path draft = Files.writeString(Files.createTempFile(folder, "ticket", ".new"), ticket.encode() + "\n");
        Files.move(draft, ticketPath, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public Optional<Ticket> ticket() throws IOException {
        try {
            return Files.exists(ticketPath)
                    ? Optional.of(Ticket.decode(Files.readString(ticketPath)))
                    : Optional.empty();
        } catch (IOException | IllegalArgumentException e) {
            throw new IOException("cannot load " + ticketPath + ": " + e.getMessage(), e);
        }
    }

    private void makeFolder() throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
    }
}
