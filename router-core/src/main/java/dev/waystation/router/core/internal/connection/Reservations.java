package dev.waystation.router.core.internal.connection;

import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.message.LinkMessage.SeatHeld;
import dev.waystation.router.core.internal.session.ControlSender;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.SeatWatcher;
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
public final class Reservations implements SeatWatcher {
    private final Map<Token, Reservation> byToken = new LinkedHashMap<>();
    private final Map<Token, Reservation> byTicket = new HashMap<>();
    private final RandomGenerator random;
    private final ControlSender messenger;

    public Reservations(RandomGenerator random, ControlSender messenger) {
        this.random = random;
        this.messenger = messenger;
    }

    @Override
    public void entered(Player player, long graceMillis) {
        giveUp(player);
        PlayerLink line = player.connection.line;
        if (graceMillis > 0 && line != null && line.keepsSent && !line.signedOff) {
            grant(player, (int) graceMillis, newToken());
        }
    }

    @Override
    public void leftByOwnWish(Player player) {
        giveUp(player);
    }

    /** Holds the seat under a new token, and tells the player. */
    public void grant(Player player, int graceMillis, Token ticket) {
        Reservation seat = new Reservation(player, new SeatHeld(graceMillis, newToken(), ticket));
        add(seat);
        messenger.send(player, ControlSender.UNASKED, seat.terms);
    }

    public void add(Reservation seat) {
        byToken.put(seat.terms.token(), seat);
        byTicket.put(seat.terms.ticket(), seat);
        seat.player.connection.seat = seat;
    }

    public void giveUp(Player player) {
        Reservation seat = player.connection.seat;
        if (seat != null) {
            byToken.remove(seat.terms.token());
            byTicket.remove(seat.terms.ticket());
            player.connection.seat = null;
        }
    }

    public @Nullable
    Reservation withToken(Token token) {
        return byToken.get(token);
    }

    public @Nullable
    Reservation withTicket(Token ticket) {
        return byTicket.get(ticket);
    }

    public boolean isEmpty() {
        return byToken.isEmpty();
    }

    public List<Reservation> all() {
        return List.copyOf(byToken.values());
    }

    private Token newToken() {
        return new Token(random.nextLong(), random.nextLong());
    }
}
