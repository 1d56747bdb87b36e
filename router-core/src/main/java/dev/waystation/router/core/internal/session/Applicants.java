package dev.waystation.router.core.internal.session;

import static dev.waystation.protocol.internal.message.ErrorCode.SESSION_FULL;
import static dev.waystation.router.core.internal.session.RequestRefusedException.check;

import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.message.PropertySet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The newcomers to a session with authority, who hear nothing of it until its owner has admitted them. */
final class Applicants {
    /** A request to join that waits for the owner. */
    record Application(Player player, int request, FrameType kind, PropertySet properties, boolean spectates) {}

    /** Members of a full session of the default size can all knock at once. */
    static final int LIMIT = 1024;

    private final Map<Integer, Application> byPlayer = new LinkedHashMap<>();

    void add(Application application) throws RequestRefusedException {
        check(byPlayer.size() < LIMIT, SESSION_FULL, "too many are waiting to be admitted; try again later");
        byPlayer.put(application.player.id, application);
    }

    @Nullable
    Application find(int playerId) {
        return byPlayer.get(playerId);
    }

    @Nullable
    Application take(int playerId) {
        return byPlayer.remove(playerId);
    }

    List<Application> all() {
        return List.copyOf(byPlayer.values());
    }
}
