package dev.waystation.router.fleet.internal;

import dev.waystation.router.core.internal.port.Directory.Entry;
import dev.waystation.router.core.internal.port.Directory.Listener;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds this router's sessions that have gone on elsewhere. It runs on the writer's thread, and its failures are its own: a
 * role that may not make the fences' tables still has the rest of the directory.
 */
final class FenceWatcher {
    private static final Logger LOG = LoggerFactory.getLogger(Database.LOGGER_NAME);

    private final Database database;
    private final DirtySessions sessions;
    private boolean usable;
    private String lastCause = "";

    FenceWatcher(Database database, DirtySessions sessions) {
        this.database = database;
        this.sessions = sessions;
    }

    /** Returns whether the fences can be used. */
    boolean check(Listener listener) {
        List<Entry> fenced = sessions.fenced();
        try {
            List<Entry> overtaken = database.transaction(sql -> {
                if (!usable) {
                    Schema.FENCES.migrate(sql);
                }
                List<Entry> found = Fences.overtaken(sql, fenced);
                Fences.expire(sql);
                return found;
            });
            for (Entry entry : overtaken) {
                sessions.withhold(entry);
                listener.overtaken(entry.session(), Objects.requireNonNull(entry.fence()));
            }
            usable = true;
            lastCause = "";
        } catch (SQLException e) {
            String cause = Database.explain(e);
            if (!cause.equals(lastCause)) {
                LOG.warn("Cannot use the fences at {}, so no session can move to or from here: {}", database, cause);
            }
            usable = false;
            lastCause = cause;
        }
        return usable;
    }
}
