package dev.waystation.router.core.internal.recovery;

import static dev.waystation.protocol.internal.message.ErrorCode.ROUTER_FULL;
import static dev.waystation.router.core.internal.session.RequestRefusedException.check;

import dev.waystation.router.core.internal.session.GuessThrottle;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import java.net.InetAddress;
import java.util.List;

/** Bounds the work that reports can cause, which is a product of their sizes and holds up every session on the loop. */
final class WorkLimit {
    /** A step is one entry or frame, looked at for one member. */
    private static final long MAX_STEPS = 1 << 24;

    /** More than this counts as a wrong guess, which bounds how often one address can ask for it. */
    private static final long FREE_STEPS = 1 << 19;

    private final GuessThrottle throttle;
    private final List<InetAddress> payers;

    WorkLimit(GuessThrottle throttle, List<InetAddress> payers) {
        this.throttle = throttle;
        this.payers = payers.stream().distinct().toList();
    }

    void spend(long steps) throws RequestRefusedException {
        check(steps <= MAX_STEPS, ROUTER_FULL, "the session's logs are too long for so many members");
        if (steps > FREE_STEPS) {
            for (InetAddress payer : payers) {
                throttle.admit(payer);
            }
            payers.forEach(throttle::recordMiss);
        }
    }
}
