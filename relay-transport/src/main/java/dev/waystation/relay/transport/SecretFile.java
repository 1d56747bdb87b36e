package dev.waystation.relay.transport;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.util.List;
import java.util.function.Supplier;

/** A small secret file that is written once, appears whole or not at all, and is never replaced. */
final class SecretFile {
    private static final int MAX_BYTES = 4096;

    private SecretFile() {}

    static byte[] readOrCreate(Path file, Supplier<byte[]> content) throws IOException {
        try {
            if (!Files.exists(file)) {
                create(file.toAbsolutePath(), content.get());
            }
            try (InputStream in = Files.newInputStream(file)) {
                return in.readNBytes(MAX_BYTES);
            }
        } catch (IOException e) {
            throw new IOException("The key file " + file + " cannot be read or made: " + e, e);
        }
    }

    private static void create(Path file, byte[] content) throws IOException {
        Path folder = file.resolveSibling(".").normalize();
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        Path draft = Files.createTempFile(folder, ".key", ".tmp"); // Mode 0600, where there are modes.
        try {
            restrictAcl(draft);
            Files.write(draft, content, WRITE, StandardOpenOption.SYNC);
            publish(draft, file);
            syncFolder(folder);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void restrictAcl(Path file) throws IOException {
        AclFileAttributeView view = Files.getFileAttributeView(file, AclFileAttributeView.class);
        if (view != null) {
            view.setAcl(List.of(AclEntry.newBuilder()
                    .setType(AclEntryType.ALLOW)
                    .setPrincipal(view.getOwner())
                    .setPermissions(AclEntryPermission.values())
                    .build()));
        }
    }

    /** A rename would replace the key of a program that was a moment quicker. A link fails instead. */
    private static void publish(Path draft, Path file) throws IOException {
        try {
            Files.createLink(file, draft);
        } catch (FileAlreadyExistsException e) {
            // The other program's key is the one to use.
        } catch (UnsupportedOperationException | FileSystemException e) {
            renameUnderLock(draft, file);
        }
    }

    /** For file systems without links. A file lock is held by the process, so its threads take turns here. */
    @SuppressWarnings("try")
    private static synchronized void renameUnderLock(Path draft, Path file) throws IOException {
        Path lockFile = file.resolveSibling(file.getFileName() + ".lock");
        try (FileChannel channel = FileChannel.open(lockFile, StandardOpenOption.CREATE, WRITE);
                var unused = channel.lock()) {
            if (!Files.exists(file)) {
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    private static void syncFolder(Path folder) {
        try (FileChannel channel = FileChannel.open(folder, READ)) {
            channel.force(true);
        } catch (IOException e) {
            // Windows cannot open a folder, and journals the new name by itself.
        }
    }
}
