package dev.waystation.router.client.game;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.waystation.router.client.SessionOptions;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps the key of a {@linkplain SessionOptions#lastingCode lasting code}, as the two PEM blocks that OpenSSL also reads. */
public final class KeyFile {
    private static final String ALGORITHM = "Ed25519";
    private static final String PRIVATE = "PRIVATE KEY";
    private static final String PUBLIC = "PUBLIC KEY";
    private static final int MAX_BYTES = 64 * 1024;

    private KeyFile() {}

    /**
     * Reads the key, or makes one and saves it for this user's eyes alone if there is no such file. Blocks on the disk.
     *
     * @throws IOException with a message that names the file, which is never replaced
     */
    public static KeyPair loadOrCreate(Path file) throws IOException {
        try {
            if (Files.notExists(file)) {
                create(file);
            }
            return load(file);
        } catch (AccessDeniedException e) {
            throw new IOException("cannot use the key file " + file + ": permission denied", e);
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new IOException("cannot use the key file " + file + ": " + e.getMessage(), e);
        }
    }

    private static void create(Path file) throws IOException, GeneralSecurityException {
        KeyPair keys = KeyPairGenerator.getInstance(ALGORITHM).generateKeyPair();
        String text = block(PRIVATE, keys.getPrivate().getEncoded())
                + block(PUBLIC, keys.getPublic().getEncoded());
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        // A temporary file is its owner's alone from the start.
        Path draft = Files.createTempFile(folder, "key", ".new");
        try {
            Files.move(Files.write(draft, text.getBytes(US_ASCII)), file);
        } catch (FileAlreadyExistsException madeMeanwhile) {
            // The other program's key is the one to use.
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static KeyPair load(Path file) throws IOException, GeneralSecurityException {
        if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
            throw new IOException("it is not a small text file");
        }
        // Without its zero bytes, ASCII that was saved as UTF-16 is ASCII again.
        String text = new String(Files.readAllBytes(file), US_ASCII).replace("\0", "");
        KeyFactory keys = KeyFactory.getInstance(ALGORITHM);
        PKCS8EncodedKeySpec secret = new PKCS8EncodedKeySpec(bytesOf(PRIVATE, text));
        return new KeyPair(
                keys.generatePublic(new X509EncodedKeySpec(bytesOf(PUBLIC, text))), keys.generatePrivate(secret));
    }

    private static String block(String label, byte[] bytes) {
        return "-----BEGIN " + label + "-----\n" + Base64.getEncoder().encodeToString(bytes) + "\n-----END " + label
                + "-----\n";
    }

    private static byte[] bytesOf(String label, String text) throws IOException {
        Matcher block =
                Pattern.compile("-----BEGIN " + label + "-----([^-]*)-----END").matcher(text);
        if (!block.find()) {
            throw new IOException("it has no " + label + " block; it needs both halves of an Ed25519 key");
        }
        return Base64.getMimeDecoder().decode(block.group(1));
    }
}
