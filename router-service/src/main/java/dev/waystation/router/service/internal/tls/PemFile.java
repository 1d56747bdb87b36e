package dev.waystation.router.service.internal.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a PEM file, and what to call it in an error. */
public record PemFile(String name, String text) {
    private static final int MAX_BYTES = 256 * 1024;
    private static final int LINE_CHARS = 64;
    private static final Pattern BEGIN = Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----");

    static PemFile read(Path file) throws IOException {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(MAX_BYTES + 1);
        } catch (NoSuchFileException e) {
            throw new IOException("cannot read " + file + ": there is no such file", e);
        } catch (AccessDeniedException e) {
            throw new IOException("cannot read " + file + ": permission denied", e);
        } catch (IOException e) {
            throw new IOException("cannot read " + file + ": " + e.getMessage(), e);
        }
        if (bytes.length > MAX_BYTES) {
            throw new IOException(file + " is too large for a certificate or a key");
        }
        return new PemFile(file.toString(), new String(bytes, ISO_8859_1));
    }

    static String block(String label, byte[] der) {
        String lines = Base64.getMimeEncoder(LINE_CHARS, new byte[] {'\n'}).encodeToString(der);
        return "-----BEGIN " + label + "-----\n" + lines + "\n-----END " + label + "-----\n";
    }

    /** The contents of the blocks with this label, in order. Whatever stands between blocks is ignored. */
    List<byte[]> blocks(String label) throws IOException {
        List<byte[]> blocks = new ArrayList<>();
        for (Matcher begin = BEGIN.matcher(text); begin.find(); ) {
            int end = text.indexOf("-----END " + begin.group(1) + "-----", begin.end());
            if (end < 0) {
                throw problem("is cut short: its " + begin.group(1) + " has no end");
            }
            if (begin.group(1).equals(label)) {
                blocks.add(decode(label, text.substring(begin.end(), end)));
            }
        }
        return blocks;
    }

    IOException problem(String what) {
        return new IOException(name + " " + what);
    }

    private byte[] decode(String label, String lines) throws IOException {
        try {
            return Base64.getDecoder().decode(lines.replaceAll("\\s", ""));
        } catch (IllegalArgumentException e) {
            throw problem("is damaged: its " + label + " is not Base64");
        }
    }

    /** Without the text, which may hold a key. */
    @Override
    public String toString() {
        return name;
    }
}
