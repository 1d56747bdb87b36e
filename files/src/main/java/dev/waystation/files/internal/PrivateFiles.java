package dev.waystation.files.internal;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;

/** Writes files that only this user can read, and that a crash or a power cut leaves whole. Every method blocks. */
public final class PrivateFiles {
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rw-------");

    /** Writes a whole file, and leaves the stream open. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream stream) throws IOException;
    }

    private PrivateFiles() {}

    /**
     * Makes a new file, which appears whole and synced to disk, or not at all.
     *
     * @return false if there is one already, which is left as it is
     */
    @CanIgnoreReturnValue
    public static boolean create(Path file, Content content) throws IOException {
        Path draft = Files.createTempFile(folderOf(file), ".waystation", ".tmp"); // Mode 0600, where there are modes.
        try {
            restrictAcl(draft);
            writeAndSync(draft, content);
            publish(draft, file);
            syncFolderOf(file);
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /**
     * Makes or replaces a file that has one writer at a time. After a failure the old one is as it was. The draft is always
     * {@code FILE.new}, so that writers that are killed do not pile drafts up.
     */
    public static void replace(Path file, Content content) throws IOException {
        Path draft = file.resolveSibling(file.getFileName() + ".new");
        Files.deleteIfExists(draft);
        try {
            createEmpty(draft);
            writeAndSync(draft, content);
            Files.move(draft, file, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
        syncFolderOf(file);
    }

    /** Makes an empty file if there is none, and takes one that is empty out of others' reach. */
    public static void ensure(Path file) throws IOException {
        try {
            createEmpty(file);
            syncFolderOf(file);
        } catch (FileAlreadyExistsException e) {
            if (isPosix(file) && Files.isRegularFile(file) && Files.size(file) == 0) {
                Files.setPosixFilePermissions(file, OWNER_ONLY);
            }
        }
    }

    /** Without this, a power cut can take a new name away from a file that was synced. Windows journals names itself. */
    public static void syncFolderOf(Path file) throws IOException {
        if (isPosix(file)) {
            try (FileChannel folder = FileChannel.open(folderOf(file))) {
                folder.force(true);
            }
        }
    }

    public static Path folderOf(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        return folder == null ? file : folder;
    }

    /** The JDK's message is often just the path. */
    public static String explain(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        return failure instanceof AccessDeniedException ? "permission denied" : String.valueOf(failure.getMessage());
    }

    private static void createEmpty(Path file) throws IOException {
        if (isPosix(file)) {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
        } else {
            restrictAcl(Files.createFile(file));
        }
    }

    private static void writeAndSync(Path file, Content content) throws IOException {
        try (FileChannel channel = FileChannel.open(file, WRITE)) {
            OutputStream stream = new BufferedOutputStream(Channels.newOutputStream(channel));
            content.writeTo(stream);
            stream.flush();
            channel.force(true);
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

    /** A rename would replace the file of a program that was a moment quicker. A link fails instead. */
    private static void publish(Path draft, Path file) throws IOException {
        try {
            Files.createLink(file, draft);
        } catch (FileAlreadyExistsException e) {
            throw e;
        } catch (UnsupportedOperationException | FileSystemException e) {
            renameUnderLock(draft, file);
        }
    }

    /** For file systems without links. A file lock is held by the process, so its threads take turns here. */
    @SuppressWarnings("try")
    private static synchronized void renameUnderLock(Path draft, Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file.resolveSibling(file.getFileName() + ".lock"), CREATE, WRITE);
                var unused = channel.lock()) {
            Files.move(draft, file);
        }
    }

    private static boolean isPosix(Path file) {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
