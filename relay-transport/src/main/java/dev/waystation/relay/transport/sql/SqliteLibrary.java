package dev.waystation.relay.transport.sql;

import dev.waystation.files.internal.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Properties;

/**
 * The driver unpacks a megabyte of native code at each start, and deletes it only on a clean exit, so a hub that is killed
 * and restarted would fill the disk. This has it unpacked into a folder that goes as soon as the code is loaded.
 */
final class SqliteLibrary {
    static final String ARTIFACT = "org.xerial:sqlite-jdbc";

    private static final String FOLDER_PROPERTY = "org.sqlite.tmpdir";

    /** Names a folder that has the library already, as in the container image. */
    private static final String INSTALLED_PROPERTY = "org.sqlite.lib.path";

    private static final int ROOM_BYTES = 2 << 20;
    private static boolean loaded;

    private SqliteLibrary() {}

    static synchronized void load() throws SQLException, IOException {
        if (loaded || System.getProperty(INSTALLED_PROPERTY) != null) {
            return;
        }
        String chosen = System.getProperty(FOLDER_PROPERTY);
        String property = chosen == null ? "java.io.tmpdir" : FOLDER_PROPERTY;
        File folder = newFolderForCode(Path.of(System.getProperty(property)), property)
                .toFile();
        folder.deleteOnExit(); // Windows keeps a library that is in use.
        System.setProperty(FOLDER_PROPERTY, folder.getPath());
        try {
            Sql.connect("jdbc:sqlite::memory:", new Properties(), ARTIFACT, sql -> sql)
                    .close();
            loaded = true;
        } finally {
            if (chosen == null) {
                System.clearProperty(FOLDER_PROPERTY);
            } else {
                System.setProperty(FOLDER_PROPERTY, chosen);
            }
            delete(folder);
        }
    }

    /** Tries the folder first, because the driver would log a page of stack traces, and then blame the world's file. */
    static Path newFolderForCode(Path parent, String property) throws IOException {
        Path folder = null;
        try {
            folder = Files.createTempDirectory(parent, "waystation-sqlite");
            File probe =
                    Files.write(folder.resolve("probe"), new byte[ROOM_BYTES]).toFile();
            if (!probe.setExecutable(true) || !probe.canExecute()) {
                throw new IOException("it is mounted noexec");
            }
            Files.delete(probe.toPath());
            return folder;
        } catch (IOException e) {
            if (folder != null) {
                delete(folder.toFile());
            }
            throw new IOException(
                    "SQLite's native code cannot run from the temporary folder " + parent + " ("
                            + PrivateFiles.explain(e)
                            + "). Name a folder that can be written to and is not noexec, as with"
                            + " JAVA_OPTS=-D" + property + "=FOLDER.",
                    e);
        }
    }

    private static void delete(File folder) {
        for (File file : Objects.requireNonNullElse(folder.listFiles(), new File[0])) {
            file.delete();
        }
        folder.delete();
    }
}
