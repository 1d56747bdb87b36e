package dev.waystation.examples.orbits.save;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.waystation.examples.orbits.world.Save;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;

/** One player's save in one shared world. While it is open, no other game can open it. */
public final class SaveFile implements Save.Keeper, Closeable {
    private final Path path;
    private final FileChannel lock;

    private SaveFile(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    /** Takes the file, which need not exist yet, in a folder that does. */
    public static SaveFile open(Path path) throws IOException {
        FileChannel lock = FileChannel.open(Path.of(path + ".lock"), CREATE, WRITE);
        if (!tryLock(lock)) {
            lock.close();
            throw new IOException("another game is playing " + path + "; quit it, or use another --name");
        }
        return new SaveFile(path.toAbsolutePath(), lock);
    }

    private static boolean tryLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
    }

    /**
     * Reads a save, whether or not a game has it open. Empty only if there is no such file.
     *
     * @throws IOException if it is damaged; do not play on, or the next save would replace it
     */
    public static Optional<Save> read(Path path) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return Optional.of(SaveFormat.decode(in.readNBytes(SaveFormat.MAX_BYTES)));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new IOException(
                    "cannot load " + path + ": " + e.getMessage()
                            + ". It has been left as it is; restore it, or start --afresh",
                    e);
        }
    }

    public Optional<Save> load() throws IOException {
        return read(path);
    }

    /** Renames the save, if there is one, so that a new game can begin and nothing is deleted. */
    public void setAside() throws IOException {
        int number = 1;
        while (Files.exists(Path.of(path + ".old" + number))) {
            number++;
        }
        if (Files.exists(path)) {
            Files.move(path, Path.of(path + ".old" + number));
        }
    }

    @Override
    public void keep(Save save) throws IOException {
        Path draft = Path.of(path + ".new");
        try (FileChannel file = FileChannel.open(draft, CREATE, WRITE, TRUNCATE_EXISTING)) {
            ByteBuffer bytes = ByteBuffer.wrap(SaveFormat.encode(save));
            while (bytes.hasRemaining()) {
                file.write(bytes);
            }
            file.force(true);
        }
        Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
        syncFolder();
    }

    /** Until its folder is synced, a power cut can undo a rename. Windows cannot open a folder to do so. */
    private void syncFolder() throws IOException {
        if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel folder = FileChannel.open(path.getParent(), READ)) {
                folder.force(true);
            }
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
