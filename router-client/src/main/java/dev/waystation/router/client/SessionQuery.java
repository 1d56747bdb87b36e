package dev.waystation.router.client;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import java.util.Map;

/**
 * Which open sessions to ask {@linkplain RouterConnection#sessions(SessionQuery) a router} for, one page at a time.
 * Immutable: each setter returns a changed copy, and throws {@link IllegalArgumentException} for a value that cannot work.
 */
public final class SessionQuery {
    static final WireString ANY_BUILD = WireString.cut("", 0);

    private static final int DEFAULT_PAGE_SIZE = 50;

    final LobbyRequest.Find find;

    SessionQuery(LobbyRequest.Find find) {
        this.find = find;
    }

    /** The first {@value #DEFAULT_PAGE_SIZE} sessions, whatever game made them. */
    public static SessionQuery all() {
        return new SessionQuery(
                new LobbyRequest.Find(ANY_BUILD, PropertySet.EMPTY, DEFAULT_PAGE_SIZE, SecretBytes.EMPTY));
    }

    /** Only those of this game and version. */
    public SessionQuery build(String build) {
        WireString wanted = WireString.of("build", build, Protocol.MAX_NAME_BYTES);
        return new SessionQuery(new LobbyRequest.Find(wanted, find.wanted(), find.pageSize(), find.cursor()));
    }

    /** Only those that have this property with exactly this value. Several such conditions must all hold. */
    public SessionQuery where(String key, String value) {
        PropertySet wanted = narrow(find.wanted(), key, value);
        return new SessionQuery(new LobbyRequest.Find(find.build(), wanted, find.pageSize(), find.cursor()));
    }

    /** The most sessions on a page, from 1 to {@value Protocol#MAX_PAGE_SESSIONS}. */
    public SessionQuery pageSize(int size) {
        if (size < 1 || size > Protocol.MAX_PAGE_SESSIONS) {
            throw new IllegalArgumentException(
                    "a page cannot have " + size + " sessions; use 1 to " + Protocol.MAX_PAGE_SESSIONS);
        }
        return new SessionQuery(new LobbyRequest.Find(find.build(), find.wanted(), size, find.cursor()));
    }

    static PropertySet narrow(PropertySet wanted, String key, String value) {
        if (value.isEmpty()) {
            throw new IllegalArgumentException("no property has an empty value, so no session would be found");
        }
        return wanted.with(PropertySet.of(Map.of(key, value)));
    }
}
