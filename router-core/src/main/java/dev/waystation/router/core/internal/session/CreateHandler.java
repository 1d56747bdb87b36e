package dev.waystation.router.core.internal.session;

import static dev.waystation.protocol.internal.message.ErrorCode.BUILD_MISMATCH;
import static dev.waystation.protocol.internal.message.ErrorCode.INVALID_MESSAGE;
import static dev.waystation.protocol.internal.message.ErrorCode.PERMISSION_DENIED;
import static dev.waystation.protocol.internal.message.ErrorCode.ROUTER_FULL;
import static dev.waystation.router.core.internal.session.RequestRefusedException.check;

import dev.waystation.protocol.internal.crypto.CodeClaim;
import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.protocol.internal.message.SurvivalRequest.Survive;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.flow.RateLimiter;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.port.Counters;
import java.security.NoSuchAlgorithmException;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Decides whether a session may be made, and gives it its id and its code. */
public final class CreateHandler {
    /** Checking a signature holds up the loop, so it ends its sender's turn and counts as a hundred requests. */
    private static final int SIGNATURE_WORK = 100 * RateLimiter.WORK_PER_REQUEST;

    private final LimitsInForce limits;
    private final LoopState loop;
    private final RandomGenerator random;
    private final GuessThrottle throttle;
    private final SessionRegistry registry;
    private final Membership membership;
    private final Seating seating;
    private final Journals journals;
    private final Counters counters;

    CreateHandler(
            LimitsInForce limits,
            LoopState loop,
            RandomGenerator random,
            GuessThrottle throttle,
            SessionRegistry registry,
            Membership membership,
            Seating seating,
            Journals journals,
            Counters counters) {
        this.journals = journals;
        this.seating = seating;
        this.limits = limits;
        this.loop = loop;
        this.random = random;
        this.throttle = throttle;
        this.registry = registry;
        this.membership = membership;
        this.counters = counters;
    }

    void register(Player player, int request, ClientMessage.Register register) throws RequestRefusedException {
        SessionConfig config = SessionConfig.stock(register);
        checkConfig(config);
        requireRoom(null);
        membership.open(make(player, config, register.hostName().or(player.name), unusedCode()), player, request, null);
    }

    public void create(Player player, int request, LobbyRequest.Create create) throws RequestRefusedException {
        checkConfig(create.config());
        Survive survive = player.survive;
        check(
                survive == null || journals.find(survive.firstIds()) == null,
                INVALID_MESSAGE,
                "each session needs a new recovery id");
        InviteCode code = create.claim() == null ? unusedCode() : verify(player, create.claim());
        RouterSession holder = registry.byCode(code);
        requireRoom(holder);
        if (holder != null) {
            membership.replace(holder);
        }
        RouterSession session = make(player, create.config(), player.name, code);
        session.setRules(player.options.rules());
        if (survive != null) {
            journals.open(session, survive, survive.firstIds(), player.options.runsRouter());
            player.survive = null;
        }
        membership.open(session, player, request, create.member());
    }

    LobbyMessage.Nonce issueNonce(Player player) {
        byte[] nonce = new byte[CodeClaim.NONCE_BYTES];
        random.nextBytes(nonce);
        player.nonce = SecretBytes.of(nonce);
        return new LobbyMessage.Nonce(player.nonce);
    }

    static void checkConfig(SessionConfig config) throws RequestRefusedException {
        check(!config.name().isEmpty(), INVALID_MESSAGE, "the session needs a name");
        check(config.seats() > 0, INVALID_MESSAGE, "the session needs at least one seat");
        check(!config.build().isEmpty(), BUILD_MISMATCH, "the session needs a build");
    }

    /** A true claim costs its sender as much as it costs the router. A false one costs it nothing, and so is throttled. */
    private InviteCode verify(Player player, CodeClaim claim) throws RequestRefusedException {
        SecretBytes nonce = player.nonce;
        player.nonce = SecretBytes.EMPTY;
        check(!nonce.isEmpty(), INVALID_MESSAGE, "each claim needs a new nonce; send ASK_NONCE first");
        throttle.admit(player.address());
        loop.addWork(SIGNATURE_WORK);
        try {
            if (claim.answers(nonce)) {
                return claim.code();
            }
        } catch (NoSuchAlgorithmException e) {
            throw new RequestRefusedException(
                    PERMISSION_DENIED, "the router's Java lacks Ed25519, which lasting codes need");
        }
        throttle.recordMiss(player.address());
        throw new RequestRefusedException(
                PERMISSION_DENIED, "the signature does not fit the lasting code's public key");
    }

    /** Whether a lasting code's key has signed for the session that began with this request. */
    boolean isSigned(InviteCode code, Survive survive) {
        CodeClaim claim = survive.claim();
        loop.addWork(SIGNATURE_WORK);
        try {
            return claim != null && claim.code().equals(code) && claim.answers(Survive.challenge(survive.recoveryId()));
        } catch (NoSuchAlgorithmException e) {
            return false;
        }
    }

    /** A session that gives way to the new one leaves its place to it. */
    void requireRoom(@Nullable RouterSession replaced) throws RequestRefusedException {
        int count = registry.all().size() - (replaced == null ? 0 : 1);
        if (count >= limits.get(Limit.SESSIONS)) {
            counters.increment(Counter.REFUSED_SESSIONS);
            throw new RequestRefusedException(
                    ROUTER_FULL, "the router is at its limit of " + count + " sessions; try again later");
        }
    }

    private RouterSession make(Player creator, SessionConfig config, WireString hostName, InviteCode code) {
        SessionSettings settings = new SessionSettings(
                unusedId(),
                code,
                config.name(),
                hostName,
                config.build(),
                config.seats(),
                Math.min(config.graceMillis(), limits.get(Limit.MAX_GRACE)),
                config.unlisted(),
                config.passesOwnership() || (creator.survive != null && creator.options.runsRouter()),
                config.password().isEmpty() ? null : PasswordHash.of(config.password(), random));
        RouterSession session = seating.newSession(settings, limits.get(Limit.SESSION_MEMBERS), creator.address());
        session.properties = PropertySet.EMPTY.with(config.properties());
        return session;
    }

    int unusedId() {
        int id;
        do {
            id = random.nextInt();
        } while (id == 0 || registry.byId(id) != null);
        return id;
    }

    InviteCode unusedCode() {
        InviteCode code;
        do {
            code = InviteCode.drawn(random.nextLong());
        } while (registry.byCode(code) != null);
        return code;
    }
}
