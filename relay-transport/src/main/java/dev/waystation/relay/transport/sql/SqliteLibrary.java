package dev.waystation.relay.transport.sql;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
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
    private static boolean loaded;

    private SqliteLibrary() {}

    static synchronized void load() throws SQLException, IOException {
        if (loaded || System.getProperty(FOLDER_PROPERTY) != null) {
            return;
        }
        File folder = Files.createTempDirectory("waystation-sqlite").toFile();
        folder.deleteOnExit(); // Windows keeps a library that is in use.
        System.setProperty(FOLDER_PROPERTY, folder.getPath());
        try {
            Sql.connect("jdbc:sqlite::memory:", new Properties(), ARTIFACT, sql -> sql)
                    .close();
            loaded = true;
        } finally {
            System.clearProperty(FOLDER_PROPERTY);
            for (File file : Objects.requireNonNullElse(folder.listFiles(), new File[0])) {
                file.delete();
            }
            folder.delete();
        }
    }
}
