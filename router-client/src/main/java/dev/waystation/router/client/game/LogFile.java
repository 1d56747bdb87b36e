package dev.waystation.router.client.game;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Appends lines, unbuffered so that a crash loses none. A full file becomes {@code NAME.1}, in place of the last one. */
final class LogFile implements Closeable {
    private final Path path;
    private final long maxBytes;
    private OutputStream out;
    private long bytes;

    LogFile(Path path, long maxBytes) throws IOException {
        this.path = path;
        this.maxBytes = maxBytes;
        Path folder = path.toAbsolutePath().getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        this.out = open(path);
        this.bytes = path.toFile().length();
    }

    void append(String line) throws IOException {
        byte[] encoded = (line + "\n").getBytes(StandardCharsets.UTF_8);
        if (bytes + encoded.length > maxBytes) {
            out.close();
            Files.move(path, path.resolveSibling(path.getFileName() + ".1"), StandardCopyOption.REPLACE_EXISTING);
            out = open(path);
            bytes = 0;
        }
        out.write(encoded);
        bytes += encoded.length;
    }

    @Override
    public void close() throws IOException {
        out.close();
    }

    /** Not a channel, which an interrupt of the game's thread would close. */
    private static OutputStream open(Path path) throws IOException {
        return new FileOutputStream(path.toFile(), true);
    }
}
