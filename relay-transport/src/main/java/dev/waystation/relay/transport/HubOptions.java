package dev.waystation.relay.transport;

import dev.waystation.protocol.Protocol;
import dev.waystation.relay.transport.internal.hub.HubConfig;
import dev.waystation.router.client.SessionOptions;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * How a {@link NetworkHub} runs. Immutable: each setter returns a changed copy, or throws
 * {@link IllegalArgumentException} for a value that cannot work.
 */
public final class HubOptions {
    private static final int DEFAULT_SEATS = 256;
    private static final int DEFAULT_ROSTER_SIZE = 4096;
    private static final double DEFAULT_TOP_WARP = 100_000;
    private static final Duration GRACE = Duration.ofSeconds(2);

    private final SessionOptions session;
    final String password;
    private final int rosterSize;
    private final double topWarp;
    private final Consumer<String> log;

    private HubOptions(SessionOptions session, String password, int rosterSize, double topWarp, Consumer<String> log) {
        this.session = session;
        this.password = password;
        this.rosterSize = rosterSize;
        this.topWarp = topWarp;
        this.log = log;
    }

    /** A world of this name, whose session is unlisted and seats {@value #DEFAULT_SEATS} players. */
    public static HubOptions named(String name) {
        SessionOptions session = SessionOptions.named(name).unlisted().grace(GRACE);
        return new HubOptions(session, "", DEFAULT_ROSTER_SIZE, DEFAULT_TOP_WARP, line -> {}).seats(DEFAULT_SEATS);
    }

    /** How many players can be there at once. */
    public HubOptions seats(int players) {
        if (players < 1 || players >= Protocol.MAX_SEATS) {
            throw new IllegalArgumentException(
                    "a world cannot have " + players + " players; use 1 to " + (Protocol.MAX_SEATS - 1));
        }
        return new HubOptions(session.seats(players + 1), password, rosterSize, topWarp, log);
    }

    /**
     * How long a player whose connection breaks is away before being offline. The default is two seconds, because nobody
     * can reclaim from a player who has crashed until it is over.
     */
    public HubOptions grace(Duration grace) {
        return new HubOptions(session.grace(grace), password, rosterSize, topWarp, log);
    }

    /** Asks every player for this as well as the invite, as {@link SessionOptions#password} does. */
    public HubOptions password(String password) {
        return new HubOptions(session.password(password), password, rosterSize, topWarp, log);
    }

    /** How many players the roster can ever hold. The default is {@value #DEFAULT_ROSTER_SIZE}. */
    public HubOptions rosterSize(int players) {
        if (players < 1) {
            throw new IllegalArgumentException("a roster cannot hold " + players + " players; use at least 1");
        }
        return new HubOptions(session, password, players, topWarp, log);
    }

    /** The game's highest warp, which bounds how fast the frontier moves. The default is 100,000. */
    public HubOptions topWarp(double warp) {
        if (!(warp >= 1) || Double.isInfinite(warp)) {
            throw new IllegalArgumentException("the top warp cannot be " + warp + "; use a finite number from 1 up");
        }
        return new HubOptions(session, password, rosterSize, warp, log);
    }

    /**
     * Takes a line, safe to print, whenever a player comes or goes and whenever the router or the storage fails or is back.
     * It is called on the hub's threads, and must not block.
     */
    public HubOptions log(Consumer<String> lines) {
        return new HubOptions(session, password, rosterSize, topWarp, lines);
    }

    HubConfig config() {
        return new HubConfig(session, rosterSize, topWarp, log);
    }
}
