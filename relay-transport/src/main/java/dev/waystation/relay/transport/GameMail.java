package dev.waystation.relay.transport;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The game's own messages that have come, and which member of the session is which owner. Safe on any thread. */
final class GameMail {
    private static final int MAX_READY_BYTES = 8 << 20;
    private static final int MAX_UNNAMED_BYTES = 2 << 20;
    private static final int BYTES_PER_LETTER = 64;

    /** One payload, and the owner who sent it once that is known. */
    static final class Letter {
        final int member;
        final byte[] payload;
        String owner = "";

        Letter(int member, byte[] payload) {
            this.member = member;
            this.payload = payload;
        }

        int bytes() {
            return BYTES_PER_LETTER + payload.length;
        }
    }

    private final Map<Integer, String> owners = new HashMap<>();
    private final Map<String, Integer> members = new HashMap<>();
    private final Deque<Letter> ready = new ArrayDeque<>();
    /** A player's first message can overtake the hub's word that they have logged in. */
    private final Deque<Letter> unnamed = new ArrayDeque<>();

    private int readyBytes;
    private int unnamedBytes;
    private long dropped;

    synchronized void add(int member, byte[] payload) {
        Letter letter = new Letter(member, payload);
        String owner = owners.get(member);
        if (owner != null) {
            deliver(letter, owner);
        } else if (letter.bytes() <= MAX_UNNAMED_BYTES - unnamedBytes) {
            unnamed.add(letter);
            unnamedBytes += letter.bytes();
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

    synchronized int size() {
        return ready.size();
    }

    synchronized @Nullable Letter poll() {
        Letter letter = ready.poll();
        readyBytes -= letter == null ? 0 : letter.bytes();
        return letter;
    }

    synchronized void countDropped() {
        dropped++;
    }

    synchronized long dropped() {
        return dropped;
    }

    private void release(int member, @Nullable String owner) {
        for (Iterator<Letter> letters = unnamed.iterator(); letters.hasNext(); ) {
            Letter letter = letters.next();
            if (letter.member == member) {
                letters.remove();
                unnamedBytes -= letter.bytes();
                if (owner == null) {
                    dropped++;
                } else {
                    deliver(letter, owner);
                }
            }
        }
    }

    private void deliver(Letter letter, String owner) {
        if (letter.bytes() > MAX_READY_BYTES - readyBytes) {
            dropped++;
            return;
        }
        letter.owner = owner;
        ready.add(letter);
        readyBytes += letter.bytes();
    }
}
