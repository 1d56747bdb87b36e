package dev.waystation.router.client.internal.session;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.internal.link.ResumableLink;
import dev.waystation.router.client.internal.link.RouterInfo;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The requests that lead to a seat on one router: signing in, the options, and then the {@link JoinRequest} itself. */
public final class JoinSequence {
    /** The request id of all of them. A refusal ends the link. */
    private static final int ENTRY_REQUEST = -3;

    private enum Step {
        NONCE_FOR_ACCOUNT,
        NONCE_FOR_CODE,
        SEAT
    }

    private final JoinRequest request;
    private final StateRequest.EntryOptions options;
    final @Nullable Credentials credentials;
    private Step awaited = Step.SEAT;
    private boolean rejoins;

    public JoinSequence(JoinRequest request, StateRequest.EntryOptions options, @Nullable Credentials credentials) {
        this.request = request;
        this.options = options;
        this.credentials = credentials;
        this.rejoins = request instanceof JoinRequest.Rejoining;
    }

    public void start(ResumableLink link) {
        request.start(link);
    }

    /** Whether all has been sent, so that other requests may follow. */
    boolean isSent() {
        return awaited == Step.SEAT;
    }

    boolean mayFindOwnSeat() {
        return credentials != null && !rejoins;
    }

    void onWelcome(ResumableLink link, RouterInfo router) throws RouterException {
        if (rejoins) {
            awaited = Step.SEAT;
        } else if (credentials != null && credentials.needsNonce()) {
            link.enqueue(router.requireSharedState("accounts", new LobbyRequest.AskNonce()), ENTRY_REQUEST);
            awaited = Step.NONCE_FOR_ACCOUNT;
        } else {
            enter(link, router, SecretBytes.EMPTY);
        }
    }

    void onNonce(ResumableLink link, RouterInfo router, SecretBytes nonce) throws RouterException, PayloadException {
        switch (awaited) {
            case NONCE_FOR_ACCOUNT -> enter(link, router, nonce);
            case NONCE_FOR_CODE -> {
                link.enqueue(request.afterNonce(nonce), ENTRY_REQUEST);
                awaited = Step.SEAT;
            }
            case SEAT -> throw new PayloadException("a NONCE that was not asked for");
        }
    }

    /** The account has a seat in that session already, which is taken as with a ticket. */
    void onOwnSeat(ResumableLink link, LinkMessage.Rejoin rejoin) throws PayloadException {
        if (rejoins) {
            throw new PayloadException("a YOUR_SEAT that answers no join");
        }
        rejoins = true;
        link.startOver(rejoin);
    }

    private void enter(ResumableLink link, RouterInfo router, SecretBytes nonce) throws RouterException {
        ClientMessage survive = request.survive(router);
        ClientMessage first = request.first(router);
        if (credentials != null) {
            link.enqueue(router.requireSharedState("accounts", credentials.signIn(nonce)), ENTRY_REQUEST);
        }
        if (!options.canBeLeftOut() || (options.runsRouter() && router.grants(Feature.SHARED_STATE))) {
            link.enqueue(router.requireSharedState("roles and rules", options), ENTRY_REQUEST);
        }
        if (survive != null) {
            link.enqueue(survive, ENTRY_REQUEST);
        }
        link.enqueue(Objects.requireNonNull(first), ENTRY_REQUEST);
        awaited = first instanceof LobbyRequest.AskNonce ? Step.NONCE_FOR_CODE : Step.SEAT;
    }
}
