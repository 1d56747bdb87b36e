package dev.waystation.router.core.internal.session;

import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.message.RecoveryIds;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Looks things up by recovery id. Clients choose ids and could make their hashes collide, so the keys are digests. */
public final class ByRecoveryId<V> {
    private final Map<Token, V> values = new HashMap<>();

    public static Token keyOf(Token id) {
        return id.derive("waystation recovery key 1");
    }

    /** The newer id counts first, since fewer have ever known it. */
    public @Nullable V find(RecoveryIds ids) {
        return ids.all().stream()
                .map(id -> values.get(keyOf(id)))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    public void put(Token id, V value) {
        values.put(keyOf(id), value);
    }

    public void remove(Token id, V value) {
        values.remove(keyOf(id), value);
    }
}
