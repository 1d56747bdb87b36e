package dev.waystation.router.core.internal.session;

import static dev.waystation.protocol.internal.message.ErrorCode.ALREADY_REGISTERED;
import static dev.waystation.protocol.internal.message.ErrorCode.NEEDS_ACCOUNT;
import static dev.waystation.router.core.internal.session.RequestRefusedException.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waystation.protocol.Printable;
import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.AccountKey;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.router.core.TokenVerifier;
import dev.waystation.router.core.internal.connection.Connections;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.flow.RateLimiter;
import dev.waystation.router.core.internal.port.CloseCause;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives a player the account that its key or its token proves. The player's other frames wait for that. */
public final class SignInHandler {
    /** Exactly one of the two is given. */
    private record Verdict(
            @Nullable String account, @Nullable String refusal) {}

    /** A check takes about as long as a hundred requests. */
    private static final int CHECK_WORK = 100 * RateLimiter.WORK_PER_REQUEST;

    private final LoopState loop;
    private final Connections connections;
    private final Seating seating;
    private final GuessThrottle throttle;
    private Consumer<Runnable> worker = Runnable::run;
    private Consumer<Runnable> coreThread = Runnable::run;
    private @Nullable TokenVerifier tokens;

    /** Checks that have not ended. A player has one at a time, but may leave before its end. */
    private int checks;

    SignInHandler(LoopState loop, Connections connections, Seating seating, GuessThrottle throttle) {
        this.loop = loop;
        this.connections = connections;
        this.seating = seating;
        this.throttle = throttle;
    }

    /** Until this is called, checks are made on the core's thread. */
    public void checkOn(Consumer<Runnable> worker, Consumer<Runnable> coreThread) {
        this.worker = worker;
        this.coreThread = coreThread;
    }

    public void requireTokens(TokenVerifier verifier) {
        tokens = verifier;
    }

    /** Before a player is seated. */
    public void requireAccount(Player player) throws RequestRefusedException {
        check(tokens == null || !player.account.isEmpty(), NEEDS_ACCOUNT, "this router needs a token; sign in first");
    }

    void signIn(Player player, StateRequest.SignIn request) throws RequestRefusedException {
        check(player.account.isEmpty(), ALREADY_REGISTERED, "you have signed in already");
        if (checks >= Protocol.MAX_NETWORK_ID) {
            throw RequestRefusedException.forNow();
        }
        SecretBytes nonce = player.nonce;
        player.nonce = SecretBytes.EMPTY;
        TokenVerifier verifier = tokens;
        try {
            throttle.admit(player.address());
        } catch (RequestRefusedException guessing) {
            connections.close(player.link(), CloseCause.SIGN_IN_FAILED, String.valueOf(guessing.getMessage()));
            return;
        }
        loop.addWork(CHECK_WORK);
        checks++;
        seating.keepWaiting(player);
        worker.accept(() -> {
            Verdict verdict = judge(request, nonce, verifier);
            coreThread.accept(() -> conclude(player, verdict));
        });
    }

    private void conclude(Player player, Verdict verdict) {
        checks--;
        seating.endWaiting(player);
        if (verdict.account != null) {
            player.account = WireString.cut(verdict.account, Protocol.MAX_ACCOUNT_BYTES);
        } else {
            throttle.recordMiss(player.address());
            connections.close(player.link(), CloseCause.SIGN_IN_FAILED, String.valueOf(verdict.refusal));
        }
    }

    private static Verdict judge(StateRequest.SignIn request, SecretBytes nonce, @Nullable TokenVerifier verifier) {
        byte[] key = request.publicKey().bytes();
        if (verifier != null) {
            return key.length == 0
                    ? judge(new String(request.proof().bytes(), UTF_8), verifier)
                    : new Verdict(null, "this router needs a token, and takes no account from a key");
        } else if (key.length == 0) {
            return new Verdict(null, "this router takes no tokens");
        }
        return !nonce.isEmpty()
                        && AccountKey.verifies(key, nonce, request.proof().bytes())
                ? new Verdict(AccountKey.idOf(key), null)
                : new Verdict(null, "the signature does not fit the account's key and the nonce");
    }

    private static Verdict judge(String token, TokenVerifier verifier) {
        try {
            // Cutting a long name would give two users one account.
            return new Verdict(
                    WireString.of("user", "user:" + verifier.subjectOf(token), Protocol.MAX_ACCOUNT_BYTES)
                            .text(),
                    null);
        } catch (TokenVerifier.RefusedException e) {
            return new Verdict(null, Printable.escape(String.valueOf(e.getMessage())));
        } catch (RuntimeException e) {
            // Its message could quote the token.
            return new Verdict(
                    null, "the token could not be checked (" + e.getClass().getSimpleName() + ")");
        }
    }
}
