package dev.waystation.router.core.internal.session;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.limit.AddressBlock;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.port.Counters;
import java.net.InetAddress;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Limits how often one {@link AddressBlock} may get a secret wrong: a minute's worth at once, and then at an even pace. A right
 * guess earns nothing back, or a guesser would mix in a secret of its own.
 */
public final class GuessThrottle {
    static final int MAX_ORIGINS = 16_384;

    private static final long MINUTE = MINUTES.toNanos(1);

    /** When each will have been forgiven all its wrong guesses. The one that guessed longest ago comes first. */
    private final Map<AddressBlock, Long> forgivenAt = new LinkedHashMap<>();

    private final LimitsInForce limits;
    private final LoopState loop;
    private final Counters counters;

    public GuessThrottle(LimitsInForce limits, LoopState loop, Counters counters) {
        this.limits = limits;
        this.loop = loop;
        this.counters = counters;
    }

    /** To be called before the guess is looked at, so that the refusal says nothing about it. */
    public void admit(InetAddress address) throws RequestRefusedException {
        long wait = debt(AddressBlock.of(address)) + nanosPerGuess() - MINUTE;
        if (wait > 0) {
            counters.increment(Counter.REFUSED_GUESSERS);
            throw new RequestRefusedException(
                    ErrorCode.TOO_MANY_GUESSES,
                    "too many wrong guesses from your address; try again in %s s"
                            .formatted(NANOSECONDS.toSeconds(wait - 1) + 1));
        }
    }

    public void recordMiss(InetAddress address) {
        counters.increment(Counter.REFUSED_GUESSES);
        AddressBlock origin = AddressBlock.of(address);
        long debt = debt(origin) + nanosPerGuess();
        forgivenAt.remove(origin);
        if (forgivenAt.size() == MAX_ORIGINS) {
            forgivenAt.remove(forgivenAt.keySet().iterator().next());
        }
        forgivenAt.put(origin, loop.now() + debt);
    }

    private long nanosPerGuess() {
        return MINUTE / limits.get(Limit.WRONG_GUESSES);
    }

    private long debt(AddressBlock origin) {
        return Math.max(0, forgivenAt.getOrDefault(origin, loop.now()) - loop.now());
    }
}
