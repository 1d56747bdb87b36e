package dev.waystation.relay.transport;

import dev.waystation.files.internal.PrivateFiles;
import dev.waystation.relay.transport.internal.json.BadJsonException;
import dev.waystation.relay.transport.internal.wire.SigningKey;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/** A player's or a hub's Ed25519 key. Whoever has the key is that owner. Immutable. */
public final class Identity {
    private static final int MAX_FILE_BYTES = 4096;

    final SigningKey key;

    Identity(SigningKey key) {
        this.key = key;
    }

    /** A new identity that is stored nowhere, for a bot or a test. */
    public static Identity generate() {
        return new Identity(SigningKey.generate());
    }

    /**
     * Reads the key file, making it and its folders on first use. Only this user can read a new file, and programs that
     * start at the same moment end up with the same key. Blocks on the disk.
     *
     * @throws IOException if the file cannot be read or made, or is damaged; it is never replaced
     */
    public static Identity loadOrCreate(Path file) throws IOException {
        return loadOrCreate(file, Identity::generate);
    }

    static Identity loadOrCreate(Path file, Supplier<Identity> fresh) throws IOException {
        try {
            if (!Files.exists(file)) {
                Path folder = PrivateFiles.folderOf(file);
                if (!Files.exists(folder)) {
                    Files.createDirectories(folder);
                }
                // If another program has been quicker, its key is the one to read.
                PrivateFiles.create(file, stream -> stream.write(fresh.get().key.toJson()));
            }
            try (InputStream stream = Files.newInputStream(file)) {
                return new Identity(SigningKey.fromJson(stream.readNBytes(MAX_FILE_BYTES)));
            }
        } catch (BadJsonException e) {
            throw new IOException(
                    "The key file " + file + " cannot be used (" + e.getMessage() + "). Restore it from a backup, or "
                            + "move it away to start as a new player.",
                    e);
        } catch (IOException e) {
            throw new IOException("The key file " + file + " cannot be read or made: " + PrivateFiles.explain(e), e);
        }
    }

    /** The name by which hubs and other players know this key: its SHA-256 fingerprint, as 64 hexadecimal digits. */
    public String owner() {
        return key.owner();
    }

    /** The {@link #owner}, which is no secret. */
    @Override
    public String toString() {
        return key.owner();
    }
}
