package dev.waystation.relay.transport.internal.player;

import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.HubMessage.Presence;
import dev.waystation.protocol.relay.HubMessage.Status;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What waits for the game: only the latest of each kind, and of each owner, however long the game does not poll. */
final class Inbox {
    private final Map<Class<?>, HubMessage> personal = new LinkedHashMap<>();
    private final Map<String, HubMessage> forgotten = new LinkedHashMap<>();
    private final Map<String, HubMessage> presences = new LinkedHashMap<>();
    private final Map<String, HubMessage> reports = new LinkedHashMap<>();
    private final List<Map<?, HubMessage>> inOrder = List.of(personal, forgotten, presences, reports);

    void add(HubMessage message) {
        if (message instanceof HubMessage.Report report) {
            reports.put(report.report().owner(), report);
        } else if (message instanceof Presence presence) {
            addPresence(presence);
        } else {
            personal.remove(message.getClass());
            personal.put(message.getClass(), message);
        }
    }

    /** A player of whom the hub has no report stays on the roster. One who has been removed has no handle either. */
    private void addPresence(Presence presence) {
        String owner = presence.owner();
        if (presence.status() == Status.FORGOTTEN) {
            reports.remove(owner);
            forgotten.put(owner, presence);
            if (presence.handle().isEmpty()) {
                presences.remove(owner);
            } else {
                presences.put(owner, new Presence(owner, presence.handle(), Status.OFFLINE));
            }
        } else {
            presences.put(owner, presence);
        }
    }

    @Nullable
    HubMessage poll() {
        for (Map<?, HubMessage> kind : inOrder) {
            if (!kind.isEmpty()) {
                Iterator<HubMessage> waiting = kind.values().iterator();
                HubMessage next = waiting.next();
                waiting.remove();
                return next;
            }
        }
        return null;
    }

    void clear() {
        inOrder.forEach(Map::clear);
    }
}
