package dev.waystation.relay.transport.sql;

import dev.waystation.files.internal.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A whole world as JSON, which {@link SqlStorage#restore} puts into either engine. It holds the hub's private keys. These
 * calls block, and are safe on any thread.
 */
public final class Backup {
    private Backup() {}

    /**
     * Makes a new file that only its owner can read. It appears whole and synced to disk, or not at all.
     *
     * @throws IOException also if the file exists
     */
    public static void write(WorldSnapshot world, Path file) throws IOException {
        boolean created;
        try {
            created = PrivateFiles.create(file, stream -> BackupJson.write(world, stream));
        } catch (IOException e) {
            throw new IOException("Could not write " + file + ": " + PrivateFiles.explain(e), e);
        }
        if (!created) {
            throw new IOException(file + " exists already; choose another name, or delete it first.");
        }
    }

    /**
     * Reads and checks a whole backup.
     *
     * @throws IOException that names the file, and the field if one is at fault
     */
    public static WorldSnapshot read(Path file) throws IOException {
        try {
            return BackupJson.read(Files.readAllBytes(file));
        } catch (IOException e) {
            throw new IOException("Could not read a backup from " + file + ": " + PrivateFiles.explain(e), e);
        }
    }
}
