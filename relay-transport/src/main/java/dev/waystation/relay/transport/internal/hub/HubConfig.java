package dev.waystation.relay.transport.internal.hub;

import dev.waystation.router.client.SessionOptions;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** What a hub's options come to; {@code HubOptions} explains each. Only that class writes them, and only to a fresh copy. */
public final class HubConfig implements Cloneable {
    public SessionOptions session;
    public String password = "";
    public int rosterSize = 4096;
    public double topWarp = 100_000;
    public double frontierSpeed = Double.POSITIVE_INFINITY;
    public Duration undockTimeout = Duration.ofMinutes(1);
    public Consumer<String> log = line -> {};
    public IntFunction<Optional<String>> addresses = member -> Optional.empty();

    public HubConfig(SessionOptions session) {
        this.session = session;
    }

    @Override
    public HubConfig clone() {
        try {
            return (HubConfig) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
