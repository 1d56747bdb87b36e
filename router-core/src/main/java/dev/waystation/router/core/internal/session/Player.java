package dev.waystation.router.core.internal.session;

import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.message.FleetMessage;
import dev.waystation.protocol.internal.message.MemberDetails;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.protocol.internal.message.SurvivalRequest;
import dev.waystation.router.core.internal.connection.PlayerLink;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A client that has said HELLO. */
public final class Player implements PlayerLink.Owner {
    static final short[] NO_RECIPIENTS = {};

    /** The id that it has from this router. */
    public final int lentId;

    /** The same, except in a session that has moved here and has ids of its own. */
    public int id;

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
    /** Whether the account is only what the members of a session that has moved here say of it. */
    boolean accountUnproved;

    StateRequest.EntryOptions options = StateRequest.EntryOptions.NONE;

    /** What makes the next session that it creates outlive this router. */
    SurvivalRequest.@Nullable Survive survive;

    /** The router in its game that could take its session over. */
    FleetMessage.@Nullable Addresses standby;

    /** Null unless it is in a session with a journal. */
    Journal.@Nullable Entry entry;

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
        this.lentId = id;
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

    /** For a player who is in no session. */
    public void renumber(int next) {
        id = next;
        link.setOwner(this, next);
    }

    Journal.Entry entry() {
        return Objects.requireNonNull(entry);
    }

    /** For a rejoin. A resume keeps the link. */
    public void replaceLink(PlayerLink next) {
        standby = null;
        if (entry != null) {
            entry.introduced = false;
        }
        link = next;
        recipients = NO_RECIPIENTS;
    }

    public MemberDetails details() {
        return new MemberDetails(id, spectator, runsRouter, accountUnproved ? MemberDetails.NO_ACCOUNT : account);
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

    public void setRecipients(List<Integer> ids, long most) throws RequestRefusedException {
        RequestRefusedException.check(
                ids.size() <= most, ErrorCode.INVALID_MESSAGE, "the list is longer than a session");
        recipients = sorted(ids);
    }

    static short[] sorted(List<Integer> ids) {
        short[] list = new short[ids.size()];
        for (int i = 0; i < list.length; i++) {
            list[i] = ids.get(i).shortValue();
        }
        Arrays.sort(list);
        return list;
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
