package dev.waystation.router.core.internal.connection;

import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.message.Farewell;
import dev.waystation.protocol.internal.message.LinkMessage.SeatHeld;
import dev.waystation.protocol.internal.message.SurvivalRequest.Wait;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Who may come back, and with which secrets. A seat outlasts a removal and the end of its session, so that a player who
 * is away can still fetch the last messages and the reason. For one that the router has taken away, the reason is kept.
 */
public final class HeldSeats {
    /** What the holder of a seat that was lost is told on coming back. */
    public record Loss(SeatHeld secrets, Farewell farewell, String detail) {}

    /** Beyond this many, the oldest reason is forgotten. */
    static final int MAX_LOSSES = 8192;

    private final Map<Token, HeldSeat> byToken = new LinkedHashMap<>();
    private final Map<Token, HeldSeat> byTicket = new HashMap<>();

    /** A tree, since the members of a session that has moved here chose these keys. */
    private final Map<Token, HeldSeat> byVerifier =
            new TreeMap<>(Comparator.comparingLong(Token::first).thenComparingLong(Token::second));

    /** By token and by ticket. */
    private final Map<Token, Loss> losses = new LinkedHashMap<>();

    private final RandomGenerator random;

    public HeldSeats(RandomGenerator random) {
        this.random = random;
    }

    /** Holds a seat under new secrets, in place of any earlier one. Returns null for a link that cannot come back. */
    public @Nullable SeatHeld offer(PlayerLink link, long graceMillis) {
        giveUp(link);
        Heartbeat heartbeat = link.heartbeat();
        boolean resumable = graceMillis > 0 && heartbeat != null && heartbeat.keepsSent && !heartbeat.signedOff;
        return resumable ? renew(link, (int) graceMillis, newToken()) : null;
    }

    /** Holds a seat under an old ticket and a new token. */
    public SeatHeld renew(PlayerLink link, int graceMillis, Token ticket) {
        SeatHeld secrets = new SeatHeld(graceMillis, newToken(), ticket);
        add(link, secrets, 0);
        return secrets;
    }

    public void add(PlayerLink link, SeatHeld secrets, int attempt) {
        assert link.seat == null;
        link.seat = new HeldSeat(link, secrets, attempt);
        byToken.put(secrets.token(), link.seat);
        byTicket.put(secrets.ticket(), link.seat);
    }

    /** Has a link's seat taken by the ticket that fits this verifier too. */
    public void acceptOldTicket(PlayerLink link, Token verifier) {
        if (link.seat != null && byVerifier.putIfAbsent(verifier, link.seat) == null) {
            link.seat.verifier = verifier;
        }
    }

    public void giveUp(PlayerLink link) {
        HeldSeat seat = link.seat;
        if (seat != null) {
            byToken.remove(seat.secrets.token());
            byTicket.remove(seat.secrets.ticket());
            if (seat.verifier != null) {
                byVerifier.remove(seat.verifier);
            }
            link.seat = null;
        }
    }

    public void remember(Loss loss) {
        losses.put(loss.secrets.token(), loss);
        losses.put(loss.secrets.ticket(), loss);
        while (losses.size() > 2 * MAX_LOSSES) {
            losses.remove(losses.keySet().iterator().next());
        }
    }

    public @Nullable HeldSeat withToken(Token token) {
        return byToken.get(token);
    }

    public @Nullable HeldSeat withTicket(Token ticket) {
        HeldSeat seat = byTicket.get(ticket);
        return seat != null || byVerifier.isEmpty() ? seat : byVerifier.get(Wait.verifierOf(Wait.secretOf(ticket)));
    }

    public @Nullable Loss lossOf(Token tokenOrTicket) {
        return losses.get(tokenOrTicket);
    }

    public int count() {
        return byToken.size();
    }

    public List<HeldSeat> all() {
        return List.copyOf(byToken.values());
    }

    /** Oldest first. */
    public List<Loss> losses() {
        return losses.values().stream().distinct().toList();
    }

    private Token newToken() {
        return new Token(random.nextLong(), random.nextLong());
    }
}
