package dev.waystation.router.core.internal.session;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.message.MemberDetails;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.router.core.internal.connection.PlayerLink;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A client that has said HELLO. */
public final class Player implements PlayerLink.Owner {
    static final short[] NO_RECIPIENTS = {};

    public final int id;
    public final WireString name;

    /** The bits of the features that it was granted. */
    public final int features;

    @Nullable
    RouterSession session;

    /** Whether it took its seat by a lobby request, and so gets the lobby's notices in place of the stock ones. */
    boolean hearsLobby;

    /** As its session was last told. */
    boolean away;

    PropertySet properties = PropertySet.EMPTY;

    /** What its next claim to a lasting code must sign; empty once used. */
    SecretBytes nonce = SecretBytes.EMPTY;

    WireString account = MemberDetails.NO_ACCOUNT;
    StateRequest.EntryOptions options = StateRequest.EntryOptions.NONE;
    boolean spectator;

    /** Whether the router is inside its game. */
    boolean runsRouter;

    /** Whether its account is being checked, or it has applied to a session. */
    boolean waits;

    @Nullable
    RouterSession appliedTo;

    /** The ids of its latest RECIPIENTS, in order. */
    short[] recipients = NO_RECIPIENTS;

    private PlayerLink link;

    public Player(int id, WireString name, int features, PlayerLink link) {
        this.id = id;
        this.name = name;
        this.features = features;
        this.link = link;
    }

    /** Null for a link whose client has not said HELLO. */
    public static @Nullable Player of(PlayerLink link) {
        return (Player) link.owner();
    }

    public PlayerLink link() {
        return link;
    }

    /** For a rejoin. A resume keeps the link. */
    public void replaceLink(PlayerLink next) {
        link = next;
        recipients = NO_RECIPIENTS;
    }

    public MemberDetails details() {
        return new MemberDetails(id, spectator, runsRouter, account);
    }

    public boolean isSpectator() {
        return spectator;
    }

    public boolean hasListed(Player other) {
        return Arrays.binarySearch(recipients, (short) other.id) >= 0;
    }

    /** Whether it is told of the store, accounts and roles. */
    boolean sharesState() {
        return hearsLobby && Feature.SHARED_STATE.isIn(features);
    }

    void setRecipients(List<Integer> ids, long most) throws RequestRefusedException {
        RequestRefusedException.check(
                ids.size() <= most, ErrorCode.INVALID_MESSAGE, "the list is longer than a session");
        recipients = new short[ids.size()];
        for (int i = 0; i < recipients.length; i++) {
            recipients[i] = ids.get(i).shortValue();
        }
        Arrays.sort(recipients);
    }

    public InetAddress address() {
        return link.address().getAddress();
    }

    public @Nullable RouterSession session() {
        return session;
    }

    public RouterSession requireSession() throws RequestRefusedException {
        if (session == null) {
            throw RequestRefusedException.notInSession();
        }
        return session;
    }

    /** Safe for a log. */
    @Override
    public String toString() {
        return name + " #" + id;
    }
}
