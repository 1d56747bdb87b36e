package dev.waystation.relay.transport.internal.player;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The game's own messages that have come, and which member of the session is which owner. Safe on any thread. */
public final class GameMessageQueue {
    private static final int MAX_READY_BYTES = 8 << 20;
    private static final int MAX_UNNAMED_BYTES = 2 << 20;
    private static final int BYTES_PER_MESSAGE = 64;

    /** One payload, and the owner who sent it once that is known. */
    public static final class Received {
        final int member;
        public final byte[] payload;
        public String owner = "";

        Received(int member, byte[] payload) {
            this.member = member;
            this.payload = payload;
        }

        int bytes() {
            return BYTES_PER_MESSAGE + payload.length;
        }
    }

    @GuardedBy("this")
    private final Map<Integer, String> owners = new HashMap<>();

    @GuardedBy("this")
    private final Map<String, Integer> members = new HashMap<>();

    @GuardedBy("this")
    private final Deque<Received> ready = new ArrayDeque<>();
    /** A player's first message can overtake the hub's word that they have logged in. */
    @GuardedBy("this")
    private final Deque<Received> unnamed = new ArrayDeque<>();

    @GuardedBy("this")
    private int readyBytes;

    @GuardedBy("this")
    private int unnamedBytes;

    @GuardedBy("this")
    private long dropped;

    synchronized void add(int member, byte[] payload) {
        Received received = new Received(member, payload);
        String owner = owners.get(member);
        if (owner != null) {
            deliver(received, owner);
        } else if (received.bytes() <= MAX_UNNAMED_BYTES - unnamedBytes) {
            unnamed.add(received);
            unnamedBytes += received.bytes();
        } else {
            dropped++;
        }
    }

    /** The hub says that this member is the owner, or with 0 that none is. */
    synchronized void name(int member, String owner) {
        owners.remove(members.remove(owner));
        if (member != 0) {
            members.put(owner, member);
            owners.put(member, owner);
            release(member, owner);
        }
    }

    synchronized void left(int member) {
        members.remove(owners.remove(member));
        release(member, null);
    }

    /** The ids were those of a session that is over. */
    synchronized void forgetMembers() {
        owners.clear();
        members.clear();
        dropped += unnamed.size();
        unnamed.clear();
        unnamedBytes = 0;
    }

    synchronized @Nullable Integer memberOf(String owner) {
        return members.get(owner);
    }

    public synchronized int size() {
        return ready.size();
    }

    public synchronized @Nullable Received poll() {
        Received received = ready.poll();
        readyBytes -= received == null ? 0 : received.bytes();
        return received;
    }

    public synchronized void countDropped() {
        dropped++;
    }

    public synchronized long dropped() {
        return dropped;
    }

    @GuardedBy("this")
    private void release(int member, @Nullable String owner) {
        for (Iterator<Received> waiting = unnamed.iterator(); waiting.hasNext(); ) {
            Received received = waiting.next();
            if (received.member == member) {
                waiting.remove();
                unnamedBytes -= received.bytes();
                if (owner == null) {
                    dropped++;
                } else {
                    deliver(received, owner);
                }
            }
        }
    }

    @GuardedBy("this")
    private void deliver(Received received, String owner) {
        if (received.bytes() > MAX_READY_BYTES - readyBytes) {
            dropped++;
            return;
        }
        received.owner = owner;
        ready.add(received);
        readyBytes += received.bytes();
    }
}
