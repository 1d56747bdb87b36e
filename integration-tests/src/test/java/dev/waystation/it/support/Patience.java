package dev.waystation.it.support;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** The one deadline for whatever should happen at once. It is long enough for a machine under heavy load. */
public final class Patience {
    public static final Duration DEADLINE = Duration.ofSeconds(60);

    private Patience() {}

    public static ConditionFactory await(String what) {
        return Awaitility.await(what)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(DEADLINE);
    }
}
