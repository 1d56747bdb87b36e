package dev.waystation.router.service.internal.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.waystation.files.internal.PrivateFiles;
import dev.waystation.protocol.internal.crypto.Pem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The text of a PEM file, and what to call it in an error. */
public record PemFile(String name, String text) {
    static final int MAX_BYTES = 256 * 1024;
    private static final String FOR_CERTBOT =
            "; certbot keeps its files to root, so have deploy/certbot-hook make a copy for the router";

    static PemFile read(Path file) throws IOException {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(MAX_BYTES + 1);
        } catch (IOException e) {
            String remedy = e instanceof AccessDeniedException ? FOR_CERTBOT : "";
            throw new IOException("cannot read " + file + ": " + PrivateFiles.explain(e) + remedy, e);
        }
        if (bytes.length > MAX_BYTES) {
            throw new IOException(file + " is too large for a certificate or a key");
        }
        return new PemFile(file.toString(), new String(bytes, ISO_8859_1));
    }

    /** The contents of the blocks with this label, in order. */
    List<byte[]> blocks(String label) throws IOException {
        try {
            return Pem.decode(text, label);
        } catch (IllegalArgumentException e) {
            throw problem(String.valueOf(e.getMessage()));
        }
    }

    IOException problem(String what) {
        return new IOException(name + " " + what);
    }

    /** Without the text, which may hold a key. */
    @Override
    public String toString() {
        return name;
    }
}
