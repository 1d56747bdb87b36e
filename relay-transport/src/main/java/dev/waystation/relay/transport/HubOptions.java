package dev.waystation.relay.transport;

import dev.waystation.protocol.Protocol;
import dev.waystation.relay.transport.internal.hub.HubConfig;
import dev.waystation.router.client.SessionOptions;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * How a {@link NetworkHub} runs. Immutable: each setter returns a changed copy, or throws
 * {@link IllegalArgumentException} for a value that cannot work.
 */
public final class HubOptions {
    private static final int DEFAULT_SEATS = 256;
    private static final Duration GRACE = Duration.ofSeconds(2);

    private final HubConfig config;

    private HubOptions(HubConfig config) {
        this.config = config;
    }

    /** A world of this name, whose session is unlisted and seats {@value #DEFAULT_SEATS} players. */
    public static HubOptions named(String name) {
        SessionOptions session = SessionOptions.named(name).unlisted().grace(GRACE);
        return new HubOptions(new HubConfig(session)).seats(DEFAULT_SEATS);
    }

    /** How many players can be there at once. */
    public HubOptions seats(int players) {
        if (players < 1 || players >= Protocol.MAX_SEATS) {
            throw new IllegalArgumentException(
                    "a world cannot have " + players + " players; use 1 to " + (Protocol.MAX_SEATS - 1));
        }
        return with(copy -> copy.session = copy.session.seats(players + 1));
    }

    /**
     * How long a player whose connection breaks is away before being offline. The default is two seconds, because nobody
     * can reclaim from a player who has crashed until it is over.
     */
    public HubOptions grace(Duration grace) {
        return with(copy -> copy.session = copy.session.grace(grace));
    }

    /** Asks every player for this as well as the invite, as {@link SessionOptions#password} does. */
    public HubOptions password(String password) {
        return with(copy -> {
            copy.session = copy.session.password(password);
            copy.password = password;
        });
    }

    /** How many players the roster can ever hold. The default is 4,096. */
    public HubOptions rosterSize(int players) {
        if (players < 1) {
            throw new IllegalArgumentException("a roster cannot hold " + players + " players; use at least 1");
        }
        return with(copy -> copy.rosterSize = players);
    }

    /** The game's highest warp, which bounds how fast the frontier moves. The default is 100,000. */
    public HubOptions topWarp(double warp) {
        if (!(warp >= 1) || Double.isInfinite(warp)) {
            throw new IllegalArgumentException("the top warp cannot be " + warp + "; use a finite number from 1 up");
        }
        return with(copy -> copy.topWarp = warp);
    }

    /**
     * Bounds the frontier to this many seconds of sim time for each real one, and a minute's worth at once. By default only the top
     * warp bounds it. Players may still warp faster; new games then start behind them.
     */
    public HubOptions frontierSpeed(double rate) {
        if (!(rate > 0)) {
            throw new IllegalArgumentException("the frontier's speed cannot be " + rate + "; use a number above 0");
        }
        return with(copy -> copy.frontierSpeed = rate);
    }

    /** How long an owner has to serve an undock before the guest may reclaim the stack. The default is a minute, and zero is for ever. */
    public HubOptions undockTimeout(Duration timeout) {
        if (timeout.isNegative()) {
            throw new IllegalArgumentException("the undock timeout cannot be negative");
        }
        return with(copy -> copy.undockTimeout = timeout);
    }

    /**
     * Finds a member's address by its id in the session, for the line that the log gets at each login. Only the router knows it. This
     * is called on the thread that waits for storage, and may block briefly.
     */
    public HubOptions addresses(IntFunction<Optional<String>> addressOfMember) {
        return with(copy -> copy.addresses = addressOfMember);
    }

    /**
     * Takes a line, safe to print, whenever a player comes or goes, an order is carried out, a craft may have been lost or
     * doubled, or the router or the storage fails or is back.
     * It is called on the hub's threads, and must not block.
     */
    public HubOptions log(Consumer<String> lines) {
        return with(copy -> copy.log = lines);
    }

    HubConfig config() {
        return config;
    }

    private HubOptions with(Consumer<HubConfig> change) {
        HubConfig copy = config.clone();
        change.accept(copy);
        return new HubOptions(copy);
    }
}
