package dev.waystation.router.core.internal.handshake;

import dev.waystation.protocol.internal.crypto.AccessKey;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.message.ClientMessage.Hello;
import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.message.LinkMessage.Challenge;
import dev.waystation.protocol.internal.message.LinkMessage.Proof;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.internal.connection.Connection;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.session.ControlSender;
import dev.waystation.router.core.internal.session.GuessThrottle;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Keeps a private router's clients waiting for WELCOME until they have shown the access key. */
public final class AccessKeyAuthenticator {
    /** A HELLO that waits for this proof. */
    public record Knock(Hello hello, int request, Proof expected) {}

    private final RandomGenerator random;
    private final GuessThrottle guesses;
    private final ControlSender messenger;
    private final Counters counters;
    private @Nullable AccessKey key;

    public AccessKeyAuthenticator(RandomGenerator random, GuessThrottle guesses, ControlSender messenger, Counters counters) {
        this.random = random;
        this.guesses = guesses;
        this.messenger = messenger;
        this.counters = counters;
    }

    public void require(AccessKey key) {
        this.key = key;
    }

    /** Returns whether the client may be welcomed at once. If not, it has been challenged. */
    boolean admits(Connection connection, int request, Hello hello) throws RequestRefusedException, PayloadException {
        if (key == null) {
            return true;
        }
        if (!Feature.ACCESS_KEY.isIn(hello.features())) {
            counters.increment(Counter.REFUSED_KEYLESS);
            throw new RequestRefusedException(ErrorCode.PERMISSION_DENIED, "this router is private, and your game has no access key");
        }
        Challenge challenge = new Challenge(new Token(random.nextLong(), random.nextLong()));
        connection.knock = new Knock(hello, request, Proof.of(key, challenge));
        messenger.send(connection, request, challenge);
        return false;
    }

    void check(Connection connection, Knock knock, Proof proof) throws RequestRefusedException {
        connection.knock = null;
        guesses.admit(connection.address.getAddress());
        if (!proof.equals(knock.expected())) {
            guesses.recordMiss(connection.address.getAddress());
            throw new RequestRefusedException(ErrorCode.WRONG_ACCESS_KEY, "that is not this router's access key");
        }
    }
}
