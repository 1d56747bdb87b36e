package dev.waystation.router.client.internal.session;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.waystation.router.client.Member;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Members in joining order. */
public final class Roster {
    @GuardedBy("this")
    private final Map<Integer, Member> byId = new LinkedHashMap<>();

    @GuardedBy("this")
    private @Nullable List<Member> snapshot;

    // Most traffic comes in runs from or to one member, and looking up an id above 127 would allocate.
    @GuardedBy("this")
    private @Nullable Member lastFound;

    /** Returns false if that id was a member already. */
    public synchronized boolean add(Member member) {
        snapshot = null;
        return byId.putIfAbsent(member.id(), member) == null;
    }

    public synchronized @Nullable Member remove(int id) {
        snapshot = null;
        lastFound = null;
        return byId.remove(id);
    }

    public synchronized @Nullable Member find(int id) {
        if (lastFound == null || lastFound.id() != id) {
            lastFound = byId.get(id);
        }
        return lastFound;
    }

    public synchronized List<Member> list() {
        if (snapshot == null) {
            snapshot = List.copyOf(byId.values());
        }
        return snapshot;
    }
}
