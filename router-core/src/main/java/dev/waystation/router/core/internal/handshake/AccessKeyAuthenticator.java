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
import java.net.InetAddress;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Keeps a private router's clients waiting for WELCOME until they have shown the access key. */
public final class AccessKeyAuthenticator {

    private final RandomGenerator random;
    private final GuessThrottle guesses;
    private final ControlSender control;
    private final Counters counters;
    private @Nullable AccessKey key;

    public AccessKeyAuthenticator(
            RandomGenerator random, GuessThrottle guesses, ControlSender control, Counters counters) {
        this.random = random;
        this.guesses = guesses;
        this.control = control;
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
            throw new RequestRefusedException(
                    ErrorCode.PERMISSION_DENIED, "this router is private, and your game has no access key");
        }
        Challenge challenge = new Challenge(new Token(random.nextLong(), random.nextLong()));
        connection.setPendingHello(new Connection.PendingHello(hello, request, Proof.of(key, challenge)));
        control.send(connection.link(), request, challenge);
        return false;
    }

    void check(Connection connection, Connection.PendingHello pending, Proof proof) throws RequestRefusedException {
        InetAddress address = connection.link().address().getAddress();
        connection.setPendingHello(null);
        guesses.admit(address);
        if (!proof.equals(pending.expected())) {
            guesses.recordMiss(address);
            throw new RequestRefusedException(ErrorCode.WRONG_ACCESS_KEY, "that is not this router's access key");
        }
    }
}
