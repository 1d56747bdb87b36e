package dev.waystation.router.client.game;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.waystation.protocol.internal.crypto.AccountKey;
import dev.waystation.protocol.internal.crypto.Ed25519;
import dev.waystation.protocol.internal.crypto.Pem;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.internal.text.TextFile;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.List;

/** Keeps the key of a {@linkplain SessionOptions#lastingCode lasting code} or of an account, as the two PEM blocks that OpenSSL also reads. */
public final class KeyFile {
    private static final String PRIVATE = "PRIVATE KEY";
    private static final String PUBLIC = "PUBLIC KEY";
    private static final int MAX_BYTES = 64 * 1024;

    private KeyFile() {}

    /**
     * Reads a lasting code's key, or makes one and saves it for this user's eyes alone if there is no such file. Blocks on the disk.
     *
     * @throws IOException with a message that names the file, which is never replaced
     */
    public static KeyPair loadOrCreate(Path file) throws IOException {
        return loadOrCreate(file, false);
    }

    /** As {@link #loadOrCreate}, for the key of a player's {@linkplain Multiplayer.Builder#account account}. */
    public static KeyPair loadOrCreateAccount(Path file) throws IOException {
        return loadOrCreate(file, true);
    }

    private static KeyPair loadOrCreate(Path file, boolean account) throws IOException {
        try {
            if (!account) {
                Ed25519.requireAvailable();
            }
            if (Files.notExists(file)) {
                create(file, account ? AccountKey.generate() : Ed25519.generate());
            }
            String text = TextFile.read(file, MAX_BYTES);
            byte[] secret = blockOf(PRIVATE, text);
            byte[] published = blockOf(PUBLIC, text);
            return account ? AccountKey.decode(published, secret) : Ed25519.decode(published, secret);
        } catch (AccessDeniedException e) {
            throw new IOException("cannot use the key file " + file + ": permission denied", e);
        } catch (IOException | GeneralSecurityException e) {
            throw new IOException("cannot use the key file " + file + ": " + e.getMessage(), e);
        }
    }

    private static void create(Path file, KeyPair keys) throws IOException {
        String text = Pem.encode(PRIVATE, keys.getPrivate().getEncoded())
                + Pem.encode(PUBLIC, keys.getPublic().getEncoded());
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        // A temporary file is its owner's alone from the start.
        Path draft = Files.createTempFile(folder, "key", ".new");
        try {
            // Synced before it gets its name, or a power cut could leave an empty key for good.
            Files.write(draft, text.getBytes(US_ASCII), StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(draft, file);
        } catch (FileAlreadyExistsException madeMeanwhile) {
            // The other program's key is the one to use.
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static byte[] blockOf(String label, String text) throws IOException {
        List<byte[]> blocks;
        try {
            blocks = Pem.decode(text, label);
        } catch (IllegalArgumentException e) {
            throw new IOException("it " + e.getMessage(), e);
        }
        if (blocks.isEmpty()) {
            throw new IOException("it has no " + label + " block; it needs both halves of the key");
        }
        return blocks.get(0);
    }
}
