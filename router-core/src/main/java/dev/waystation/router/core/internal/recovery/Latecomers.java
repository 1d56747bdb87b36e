package dev.waystation.router.core.internal.recovery;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.recovery.Report;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.connection.HeldSeat;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import dev.waystation.router.core.internal.session.RouterSession;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The seats of a session that has been formed here which their members have not yet taken. */
final class Latecomers {
    /** Those from whose logs the order was made. */
    final List<Integer> founders;

    final Quota.Share memory;
    private final RouterSession session;
    private final History history;
    private final Map<Integer, HeldSeat> seats = new HashMap<>();

    Latecomers(RouterSession session, History history, List<Integer> founders, Quota.Share memory) {
        this.session = session;
        this.history = history;
        this.founders = founders;
        this.memory = memory;
        memory.charge((long) history.size() * Quota.ELEMENT_BYTES);
        for (Player member : session.members()) {
            Optional.ofNullable(member.link().seat()).ifPresent(seat -> seats.put(member.id, seat));
        }
    }

    /** Null once it has been resumed, rejoined or lost. */
    @Nullable
    HeldSeat seatOf(int member) {
        HeldSeat seat = seats.get(member);
        return seat != null && isWaiting(seat) ? seat : null;
    }

    boolean isOver() {
        seats.values().removeIf(seat -> !isWaiting(seat));
        return seats.isEmpty() || session.journal() == null;
    }

    /** Returns whether the member can resume with nothing lost, doubled or reordered, and if so prepares its seat. */
    boolean admit(Player member, Report report, WorkLimit work) throws PayloadException, RequestRefusedException {
        if (founders.contains(member.id)) {
            return true;
        }
        int owner = Arrays.stream(session.members())
                .mapToInt(each -> each.id)
                .filter(session::isOwner)
                .findAny()
                .orElse(0);
        List<Integer> recipients = history.fit(
                report,
                Arrays.stream(session.members())
                        .filter(each -> !each.link().hasEnded())
                        .map(each -> each.id)
                        .collect(Collectors.toSet()),
                owner,
                work);
        if (recipients != null) {
            member.setRecipients(recipients, Protocol.MAX_NETWORK_ID);
        }
        return recipients != null;
    }

    /** The seat of one who was kicked stays, so that a resume can tell it why. */
    private boolean isWaiting(HeldSeat seat) {
        Player member = Player.of(seat.link);
        return seat.attempt() == 0
                && seat.equals(seat.link.seat())
                && member != null
                && session.equals(member.session());
    }
}
