package dev.waystation.relay.transport;

import dev.waystation.relay.transport.files.PrivateFiles;
import dev.waystation.relay.transport.internal.json.BadJsonException;
import dev.waystation.relay.transport.internal.json.JsonIn;
import dev.waystation.relay.transport.internal.json.JsonOut;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.interfaces.EdECPrivateKey;
import java.util.function.Supplier;

/** A player's or a hub's Ed25519 key. Whoever has the key is that owner. Immutable. */
public final class Identity {
    private static final int VERSION = 1;
    private static final int MAX_FILE_BYTES = 4096;

    private final byte[] publicKey;
    private final byte[] privateKey;
    private final String owner;

    private Identity(byte[] publicKey, byte[] privateKey) {
        this.publicKey = publicKey;
        this.privateKey = privateKey;
        this.owner = Ed25519.fingerprint(publicKey);
    }

    /** A new identity that is stored nowhere, for a bot or a test. */
    public static Identity generate() {
        KeyPair pair = Ed25519.generate();
        return new Identity(
                Ed25519.bytesOf(pair.getPublic()),
                ((EdECPrivateKey) pair.getPrivate()).getBytes().orElseThrow());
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
                PrivateFiles.create(file, stream -> stream.write(fresh.get().toJson()));
            }
            try (InputStream stream = Files.newInputStream(file)) {
                return fromJson(stream.readNBytes(MAX_FILE_BYTES));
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
        return owner;
    }

    /** The {@link #owner}, which is no secret. */
    @Override
    public String toString() {
        return owner;
    }

    byte[] publicKey() {
        return publicKey.clone();
    }

    KeyPair keyPair() {
        return Ed25519.pair(publicKey, privateKey);
    }

    byte[] sign(byte[] message) {
        return Ed25519.sign(privateKey, message);
    }

    byte[] toJson() {
        return JsonOut.bytes(this, (out, identity) -> {
            out.integer("version", VERSION);
            out.bytes("public_key", publicKey);
            out.bytes("private_key", privateKey);
        });
    }

    static Identity fromJson(byte[] json) throws BadJsonException {
        return JsonIn.readSecret(json, in -> {
            if (in.integer("version") != VERSION) {
                throw in.bad("version", "is " + in.integer("version") + ", and this library reads " + VERSION);
            }
            Identity identity =
                    new Identity(in.bytes("public_key", Ed25519.KEY_BYTES), in.bytes("private_key", Ed25519.KEY_BYTES));
            if (!Ed25519.verifies(identity.publicKey, identity.publicKey, identity.sign(identity.publicKey))) {
                throw in.bad("private_key", "does not belong to the public key");
            }
            return identity;
        });
    }
}
