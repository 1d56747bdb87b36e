package dev.waystation.router.core.internal.session;

import static dev.waystation.protocol.internal.message.ErrorCode.INVALID_MESSAGE;
import static dev.waystation.protocol.internal.message.ErrorCode.SESSION_NOT_FOUND;
import static dev.waystation.router.core.internal.session.RequestRefusedException.check;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.Listing;
import dev.waystation.protocol.internal.message.LobbyMessage.Page;
import dev.waystation.protocol.internal.message.LobbyRequest.Find;
import dev.waystation.protocol.internal.message.LobbyRequest.QuickMatch;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.protocol.internal.message.SessionInfo;
import dev.waystation.router.core.internal.connection.LoopState;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Every way to find a session on this router: by id, by code, in a list, or as a match. Lists give the oldest first. */
public final class SessionRegistry {
    /** Is told of every session that begins, changes or ends. */
    public interface Watcher {
        default void changed(RouterSession session) {}

        default void ended(RouterSession session) {}
    }

    /** How many sessions one page looks at. A filter that few pass gets short pages, and no long pause. */
    static final int SESSIONS_PER_SEARCH = Protocol.MAX_PAGE_SESSIONS;

    private final Map<Integer, RouterSession> byId = new LinkedHashMap<>();
    private final Map<InviteCode, RouterSession> byCode = new HashMap<>();

    // The sessions that are listed and open, by their serial numbers.
    private final NavigableMap<Long, RouterSession> offered = new TreeMap<>();
    private final Map<WireString, NavigableMap<Long, RouterSession>> offeredByBuild = new HashMap<>();

    private final WireString routerId;
    private final LoopState loop;
    private long lastSerial;
    private Watcher watcher = new Watcher() {};

    SessionRegistry(WireString routerId, LoopState loop) {
        this.routerId = routerId;
        this.loop = loop;
    }

    public void watch(Watcher watcher) {
        this.watcher = watcher;
    }

    /** Oldest first. */
    Collection<RouterSession> all() {
        return Collections.unmodifiableCollection(byId.values());
    }

    public @Nullable RouterSession byId(int id) {
        return byId.get(id);
    }

    public @Nullable RouterSession byCode(InviteCode code) {
        return byCode.get(code);
    }

    void add(RouterSession session) {
        session.serial = ++lastSerial;
        byId.put(session.id, session);
        byCode.put(session.settings.code(), session);
        update(session);
    }

    /** To be called after every change to a session's members, their presence, its owner, lock or properties. */
    void update(RouterSession session) {
        if (session.isOffered()) {
            offered.put(session.serial, session);
            offeredByBuild
                    .computeIfAbsent(session.settings.build(), build -> new TreeMap<>())
                    .put(session.serial, session);
        } else {
            withdraw(session);
        }
        Journal journal = session.journal();
        if (journal != null) {
            journal.noteChange();
        }
        watcher.changed(session);
    }

    void remove(RouterSession session) {
        byId.remove(session.id);
        byCode.remove(session.settings.code());
        withdraw(session);
        watcher.ended(session);
    }

    /** orion2re shows only the first ten, so other games' sessions must not crowd its own out. */
    List<SessionInfo> stockList(Player asker) {
        return offered.values().stream()
                .filter(session -> !session.settings.isProtected() && session.suits(0))
                .sorted(Comparator.comparing(session -> asker.features == 0 && !session.hasStockOwner()))
                .map(session -> session.describe(routerId))
                .toList();
    }

    /** A session that is on offer from the first page to the last is on exactly one of them. */
    public Page find(Find query) throws RequestRefusedException {
        check(query.pageSize() > 0, INVALID_MESSAGE, "a page needs room for a session");
        PropertySet wanted = PropertySet.EMPTY.with(query.wanted());
        NavigableMap<Long, RouterSession> candidates = query.build().isEmpty() ? offered : offeredFor(query.build());
        List<Listing> found = new ArrayList<>();
        int examined = 0;
        int bytes = 0;
        for (RouterSession session :
                candidates.tailMap(serialIn(query.cursor())).values()) {
            if (examined++ == SESSIONS_PER_SEARCH) {
                return new Page(found, cursorAt(session));
            }
            if (has(session, wanted)) {
                Listing listing = session.listing(routerId);
                bytes += listing.wireSize();
                if (found.size() == query.pageSize() || bytes > Page.MAX_BYTES) {
                    return new Page(found, cursorAt(session));
                }
                found.add(listing);
            }
        }
        return new Page(found, SecretBytes.EMPTY);
    }

    /**
     * The oldest session that fits. Giving up early would part players who should meet, so this may look at every open
     * session of the build; the limit on sessions bounds that, and the client is paced for it.
     */
    public @Nullable RouterSession match(QuickMatch request, Player player) {
        SessionConfig config = request.config();
        PropertySet wanted = PropertySet.EMPTY.with(config.properties());
        for (RouterSession session : offeredFor(config.build()).values()) {
            if (has(session, wanted)
                    && !session.settings.isProtected()
                    && (!request.sameSeats() || session.settings.seats() == config.seats())
                    && session.suits(player.features)
                    && !session.bans.coversAddress(player)
                    && !session.bans.coversAccount(player)
                    && session.isAttended()) {
                return session;
            }
        }
        return null;
    }

    /** The sessions of a build, open or not, that have a member with this player's account. */
    List<RouterSession> withAccount(Player player, WireString build) {
        if (player.account.isEmpty()) {
            return List.of();
        }
        loop.addWork(byId.size());
        return byId.values().stream()
                .filter(session -> session.settings.build().equals(build))
                .filter(session -> Arrays.stream(session.members())
                        .anyMatch(member -> !member.accountUnproved && member.account.equals(player.account)))
                .toList();
    }

    /** The one listed session of a build. If the router's only session is of another, that is returned to be refused. */
    @Nullable
    RouterSession onlyListed(WireString build) throws RequestRefusedException {
        loop.addWork(byId.size());
        List<RouterSession> listed = byId.values().stream()
                .filter(session -> !session.settings.unlisted())
                .filter(session -> byId.size() == 1 || session.settings.build().equals(build))
                .limit(2)
                .toList();
        check(
                listed.size() < 2,
                SESSION_NOT_FOUND,
                "the router has several sessions of this game; choose one from its list");
        return listed.isEmpty() ? null : listed.get(0);
    }

    private boolean has(RouterSession session, PropertySet wanted) {
        loop.addWork(1 + wanted.wireSize() / LoopState.BYTES_PER_WORK);
        return session.properties.containsAll(wanted);
    }

    private NavigableMap<Long, RouterSession> offeredFor(WireString build) {
        return offeredByBuild.getOrDefault(build, Collections.emptyNavigableMap());
    }

    private void withdraw(RouterSession session) {
        offered.remove(session.serial);
        offeredByBuild.computeIfPresent(session.settings.build(), (build, sessions) -> {
            sessions.remove(session.serial);
            return sessions.isEmpty() ? null : sessions;
        });
    }

    private static SecretBytes cursorAt(RouterSession session) {
        return SecretBytes.of(
                ByteBuffer.allocate(Long.BYTES).putLong(session.serial).array());
    }

    private static long serialIn(SecretBytes cursor) throws RequestRefusedException {
        byte[] bytes = cursor.bytes();
        check(bytes.length == 0 || bytes.length == Long.BYTES, INVALID_MESSAGE, "that cursor is not from this router");
        return bytes.length == 0 ? 0 : ByteBuffer.wrap(bytes).getLong();
    }
}
