package dev.waystation.router.core.internal.fleet;

import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.port.Directory;
import dev.waystation.router.core.internal.port.Epoch;
import dev.waystation.router.core.internal.session.RouterSession;
import dev.waystation.router.core.internal.session.SessionRegistry;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Tells the directory of this router's sessions, and of its load. */
public final class Advertiser implements SessionRegistry.Watcher {
    private final Map<Integer, Integer> membersBySession = new HashMap<>();
    private final Directory directory;
    private final WireString routerId;
    private final LimitsInForce limits;
    private int players;

    public Advertiser(Directory directory, WireString routerId, LimitsInForce limits) {
        this.directory = directory;
        this.routerId = routerId;
        this.limits = limits;
    }

    public void start(Collection<RouterSession> restored, Directory.Listener listener) {
        restored.forEach(this::count);
        report();
        directory.enter(restored.stream().map(this::entry).toList(), listener);
    }

    @Override
    public void changed(RouterSession session) {
        count(session);
        report();
        directory.put(entry(session));
    }

    @Override
    public void ended(RouterSession session) {
        players -= membersBySession.getOrDefault(session.id, 0);
        membersBySession.remove(session.id);
        report();
        directory.remove(session.id);
    }

    int players() {
        return players;
    }

    /** The last tenth of the connections is left to those who join the sessions that are here already. */
    boolean hasRoom() {
        return membersBySession.size() < limits.get(Limit.SESSIONS)
                && players * 10L < limits.get(Limit.CONNECTIONS) * 9;
    }

    private void count(RouterSession session) {
        players += session.members().length - membersBySession.getOrDefault(session.id, 0);
        membersBySession.put(session.id, session.members().length);
    }

    private void report() {
        directory.report(players, hasRoom());
    }

    private Directory.Entry entry(RouterSession session) {
        InviteCode code = session.settings.code();
        // Nothing of a session that is on no list leaves this router.
        byte[] listing = session.isOffered()
                ? session.listing(routerId).writeTo(new PayloadWriter()).toBytes()
                : new byte[0];
        Epoch epoch = session.epoch();
        return new Directory.Entry(
                session.id,
                SearchTerms.of(session),
                code.isLasting() ? code.text() : null,
                ByteBuffer.wrap(listing),
                epoch == null ? null : SearchTerms.fence(epoch));
    }
}
