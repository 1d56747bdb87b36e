package dev.waystation.protocol.internal.message;

import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The secret by which the members of a session know each other at a successor. It changes when one of them departs, and for a
 * moment there are two, so that any two members have one in common whenever the router dies.
 *
 * @param current the one that every member has
 * @param next the one that replaces it, once every member has that too
 */
public record RecoveryIds(Token current, @Nullable Token next) {
    public static RecoveryIds read(PayloadReader in) throws PayloadException {
        return new RecoveryIds(Token.read(in), in.bool() ? Token.read(in) : null);
    }

    public PayloadWriter writeTo(PayloadWriter out) {
        current.writeTo(out).bool(next != null);
        return next == null ? out : next.writeTo(out);
    }

    /** The newest first. */
    public List<Token> all() {
        return next == null ? List.of(current) : List.of(next, current);
    }
}
