package dev.waystation.router.client.internal.session;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.lane.LinkWindow;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.LinkMessage;
import dev.waystation.protocol.internal.message.LobbyMessage;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.protocol.internal.message.SurvivalMessage;
import dev.waystation.protocol.internal.message.SurvivalRequest.ReportPart;
import dev.waystation.protocol.internal.message.SurvivalRequest.Wait;
import dev.waystation.protocol.internal.recovery.Report;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.internal.api.Reasons;
import dev.waystation.router.client.internal.link.ClientSettings;
import dev.waystation.router.client.internal.link.Destination;
import dev.waystation.router.client.internal.link.LinkListener;
import dev.waystation.router.client.internal.link.ResumableLink;
import dev.waystation.router.client.internal.link.RouterInfo;
import dev.waystation.router.client.internal.platform.Platform;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A second link, on which a member whose own is down waits at one successor. It is let in there like any newcomer. */
final class SuccessorVisit implements LinkListener {
    private static final long OPENING_NANOS = SECONDS.toNanos(3);
    private static final long WAIT_INTERVAL_NANOS = MILLISECONDS.toNanos(250);

    /** A visit takes no seat, and is for this router and no other. */
    private static final int UNWANTED = Feature.RESUME.mask() | Feature.FLEET.mask() | Feature.DATAGRAMS.mask();

    final Recovery.Successor successor;
    private final Recovery recovery;
    private final ResumableLink link;
    private final Platform platform;
    private final InviteAddresses addresses;
    private final JoinSequence entry;
    private final ClientMessage hello;
    private @Nullable RouterInfo router;
    private long nextWordAt;
    private boolean committed;

    SuccessorVisit(
            Recovery recovery,
            Recovery.Successor successor,
            Destination destination,
            ClientSettings settings,
            @Nullable Credentials credentials) {
        this.recovery = recovery;
        this.successor = successor;
        this.platform = settings.platform();
        this.hello = new ClientMessage.Hello(settings.playerName(), FrameHeader.VERSION, Feature.all() & ~UNWANTED);
        this.addresses = new InviteAddresses(platform, destination);
        this.entry = new JoinSequence(this::firstWord, StateRequest.EntryOptions.NONE, credentials);
        this.link = new ResumableLink(
                settings.forQuery(OPENING_NANOS, settings.maxIncomingBytes()),
                destination,
                settings.newEventQueue(),
                this);
    }

    void start() {
        link.start(hello);
    }

    /** May be called with any monitor held. */
    void endSoon() {
        platform.handOff(() -> link.finish(Reasons.cancelled()));
    }

    @Override
    public void onConnected(InetSocketAddress peer) {
        addresses.onConnected(peer);
    }

    @Override
    public void onWelcome(RouterInfo welcomed) {
        router = welcomed;
        try {
            entry.onWelcome(link, welcomed);
        } catch (RouterException e) {
            link.finish(e.reason());
        }
    }

    @Override
    public void onNotice(RouterMessage notice) throws PayloadException {
        if (notice instanceof LobbyMessage.Nonce nonce) {
            try {
                entry.onNonce(link, requireNonNull(router), nonce.nonce());
            } catch (RouterException e) {
                link.finish(e.reason());
            }
        } else if (notice instanceof LinkMessage.PublicAddresses published) {
            addresses.onPublished(published.router(), link.address());
        } else if (notice instanceof SurvivalMessage.Propose proposal) {
            Optional.ofNullable(recovery.onProposal(this, proposal))
                    .ifPresent(report -> send(proposal.epoch(), report));
        } else if (notice instanceof SurvivalMessage.Withdraw withdrawal) {
            committed = false;
            recovery.onWithdrawn(this, withdrawal);
        } else if (notice instanceof SurvivalMessage.Moved moved) {
            recovery.onMoved(this, requireNonNull(router), addresses, moved);
        }
    }

    @Override
    public long takeTurn(LinkWindow.Outgoing stream, long now) {
        if (now - nextWordAt >= 0) {
            nextWordAt = now + WAIT_INTERVAL_NANOS;
            Wait word = committed ? null : recovery.wordFor(this);
            if (word != null) {
                link.enqueue(word, ResumableLink.NO_ANSWER);
            }
        }
        return nextWordAt - now;
    }

    @Override
    public void onClosed(Reason reason) {
        recovery.onVisitEnded(this, reason);
    }

    private ClientMessage firstWord(RouterInfo welcomed) throws RouterException {
        welcomed.requireSurvival();
        Wait word = recovery.wordFor(this);
        if (word == null) {
            throw Reasons.exception(Reasons.cancelled());
        }
        link.opened();
        nextWordAt = platform.nanoTime() + WAIT_INTERVAL_NANOS;
        return word;
    }

    private void send(long epoch, Report report) {
        committed = true;
        byte[] bytes = report.toBytes();
        int most = Math.max(
                1, Math.min(ReportPart.MAX_BYTES, requireNonNull(router).maxPayload() - ReportPart.FIXED_BYTES));
        for (int from = 0; from < bytes.length; from += most) {
            int to = Math.min(bytes.length, from + most);
            link.enqueue(
                    new ReportPart(epoch, to == bytes.length, SecretBytes.of(Arrays.copyOfRange(bytes, from, to))),
                    ResumableLink.NO_ANSWER);
        }
    }
}
