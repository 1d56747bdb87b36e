package dev.waystation.router.core.internal.recovery;

import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.message.SurvivalMessage;
import dev.waystation.protocol.internal.message.SurvivalRequest.Wait;
import dev.waystation.router.core.internal.session.Journals;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The latest epochs that this router has withdrawn. A member who has committed to one cannot go back to its own router until it
 * hears so, and its connection may have ended just before.
 */
final class Withdrawals {
    private record Round(Token key, int number) {}

    private static final int KEPT = 4096;

    private final Map<Round, Long> epochs = new LinkedHashMap<>();

    void add(Token recoveryId, long epoch) {
        if (epochs.size() == KEPT) {
            epochs.remove(epochs.keySet().iterator().next());
        }
        epochs.put(new Round(Journals.keyOf(recoveryId), SurvivalMessage.roundOf(epoch)), epoch);
    }

    /** The one in the round that this member has last committed to. */
    Optional<Long> missedBy(Wait word) {
        return Optional.ofNullable(epochs.get(new Round(Journals.keyOf(word.recoveryId()), word.promised())));
    }
}
