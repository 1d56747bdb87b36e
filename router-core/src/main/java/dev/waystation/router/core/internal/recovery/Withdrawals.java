package dev.waystation.router.core.internal.recovery;

import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.message.RecoveryIds;
import dev.waystation.protocol.internal.message.SurvivalMessage;
import dev.waystation.protocol.internal.message.SurvivalRequest.Wait;
import dev.waystation.router.core.internal.session.ByRecoveryId;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The latest epochs that this router has withdrawn. A member who has committed to one cannot go back to its own router until it
 * hears so, and its connection may have ended just before.
 */
final class Withdrawals {
    private record Round(Token key, int number) {}

    private static final int KEPT = 4096;

    private final Map<Round, Long> epochs = new LinkedHashMap<>();

    void add(RecoveryIds ids, long epoch) {
        for (Token id : ids.all()) {
            if (epochs.size() == KEPT) {
                epochs.remove(epochs.keySet().iterator().next());
            }
            epochs.put(new Round(ByRecoveryId.keyOf(id), SurvivalMessage.roundOf(epoch)), epoch);
        }
    }

    /** The one in the round that this member has last committed to. */
    Optional<Long> missedBy(Wait word) {
        return word.ids().all().stream()
                .map(id -> epochs.get(new Round(ByRecoveryId.keyOf(id), word.promised())))
                .filter(Objects::nonNull)
                .findFirst();
    }
}
