package dev.waystation.router.core.internal;

import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.message.LinkMessage.SeatHeld;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Who may come back, and with which secrets. A seat outlasts a removal and the end of its session, so that a player who
 * is away can still fetch the last messages and the reason.
 */
final class HeldSeats implements SeatWatcher {
    private final Map<Token, HeldSeat> byToken = new LinkedHashMap<>();
    private final Map<Token, HeldSeat> byTicket = new HashMap<>();
    private final RandomGenerator random;
    private final Messenger messenger;

    HeldSeats(RandomGenerator random, Messenger messenger) {
        this.random = random;
        this.messenger = messenger;
    }

    @Override
    public void entered(Player player, long graceMillis) {
        giveUp(player);
        Line line = player.connection.line;
        if (graceMillis > 0 && line != null && line.keepsSent && !line.signedOff) {
            grant(player, (int) graceMillis, newToken());
        }
    }

    @Override
    public void leftByOwnWish(Player player) {
        giveUp(player);
    }

    /** Holds the seat under a new token, and tells the player. */
    void grant(Player player, int graceMillis, Token ticket) {
        HeldSeat seat = new HeldSeat(player, new SeatHeld(graceMillis, newToken(), ticket));
        add(seat);
        messenger.send(player, Messenger.UNASKED, seat.terms);
    }

    void add(HeldSeat seat) {
        byToken.put(seat.terms.token(), seat);
        byTicket.put(seat.terms.ticket(), seat);
        seat.player.connection.seat = seat;
    }

    void giveUp(Player player) {
        HeldSeat seat = player.connection.seat;
        if (seat != null) {
            byToken.remove(seat.terms.token());
            byTicket.remove(seat.terms.ticket());
            player.connection.seat = null;
        }
    }

    @Nullable
    HeldSeat withToken(Token token) {
        return byToken.get(token);
    }

    @Nullable
    HeldSeat withTicket(Token ticket) {
        return byTicket.get(ticket);
    }

    boolean isEmpty() {
        return byToken.isEmpty();
    }

    List<HeldSeat> all() {
        return List.copyOf(byToken.values());
    }

    private Token newToken() {
        return new Token(random.nextLong(), random.nextLong());
    }
}
