package dev.waystation.router.testkit.simulation;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One player in one seat: what it can do, and the record of what it did. */
record Bot(Seat seat, Peer peer, Ledger ledger, SplittableRandom random) {
    boolean canAct() {
        return seat.isSeated() && !seat.leaving;
    }

    int nextNumber() {
        return seat.sent.size();
    }

    void sendToSomeone(byte[] payload) {
        Map.Entry<Integer, Seat> member = anyMember();
        if (peer.send(member.getKey(), payload)) {
            // A game that is still rejoining may rightly miss it.
            Seat life = member.getValue().lastLife();
            recordSent(life.player, false, payload, life.life() == 0 || life.isSeated() ? List.of(life) : List.of());
        }
    }

    void broadcast(byte[] payload) {
        boolean echo = random.nextBoolean();
        if (peer.broadcast(echo, payload)) {
            List<Seat> dueTo = ledger.seatedIn(seat.session).stream()
                    .filter(member -> echo || !member.equals(seat))
                    .toList();
            recordSent(null, echo, payload, dueTo);
        }
    }

    void removeSomeone() {
        peer.remove(anyMember().getKey());
    }

    void useLobby() {
        peer.useLobby(anyMember().getKey(), random);
    }

    /** A burst of requests, which ends with the session unlocked more often than not. */
    void fiddleWithLock() {
        for (int left = random.nextInt(8); left >= 0; left--) {
            peer.setLocked(random.nextInt(4) == 0);
        }
    }

    void leave() {
        if (seat.closedAs == null && !seat.leaving) {
            seat.leaving = true;
            peer.leave();
        }
    }

    private Map.Entry<Integer, Seat> anyMember() {
        return List.copyOf(seat.members.entrySet()).get(random.nextInt(seat.members.size()));
    }

    private void recordSent(@Nullable Seat target, boolean echo, byte[] payload, List<Seat> dueTo) {
        seat.sent.add(new Event.Letter(seat, nextNumber(), target, echo, Payloads.checksum(payload), dueTo));
    }
}
