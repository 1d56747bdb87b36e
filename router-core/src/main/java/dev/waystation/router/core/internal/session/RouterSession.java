package dev.waystation.router.core.internal.session;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.ErrorCode;
import dev.waystation.protocol.internal.message.Listing;
import dev.waystation.protocol.internal.message.MemberDetails;
import dev.waystation.protocol.internal.message.MemberInfo;
import dev.waystation.protocol.internal.message.MemberState;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.SessionInfo;
import dev.waystation.protocol.internal.message.SessionRules;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.connection.LinkGroup;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.port.Epoch;
import dev.waystation.router.core.internal.store.Store;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A session's members, owner, lock and properties. */
public final class RouterSession {
    private static final int NO_OWNER = 0;

    public final int id;
    public final SessionSettings settings;
    public final LinkGroup links;
    final Bans bans = new Bans();
    final SharedRoster roster = new SharedRoster();
    final Applicants applicants = new Applicants();
    public final Store store;
    final long memberLimit;

    PropertySet properties = PropertySet.EMPTY;

    /** Its place in the lists, which the {@link SessionRegistry} gives it. */
    long serial;

    /** In joining order. Replaced on every change, since it is read far more often. */
    private Player[] members = {};

    private int ownerId;
    private boolean locked;

    private SessionRules rules = SessionRules.NONE;
    private @Nullable Journal journal;

    /** On the {@linkplain LoopState#clock router's clock}. */
    private long startedAt;

    RouterSession(SessionSettings settings, long memberLimit, LinkGroup links, Store store, long startedAt) {
        this.store = store;
        this.startedAt = startedAt;
        this.links = links;
        this.id = settings.id();
        this.settings = settings;
        this.memberLimit = memberLimit;
    }

    /** The caller must not change it. */
    public Player[] members() {
        return members;
    }

    /** For a session that ends, or has been saved. */
    public void releaseMemory() {
        roster.clear();
        store.clear();
    }

    public SessionRules rules() {
        return rules;
    }

    void setRules(SessionRules rules) {
        this.rules = rules;
    }

    long startedAt() {
        return startedAt;
    }

    void setStartedAt(long time) {
        startedAt = time;
    }

    /** Null unless it is to outlive this router. */
    public @Nullable Journal journal() {
        return journal;
    }

    Journal requireJournal() {
        return Objects.requireNonNull(journal);
    }

    void setJournal(@Nullable Journal next) {
        journal = next;
    }

    /** Null unless it is to outlive this router. */
    public @Nullable Epoch epoch() {
        return journal == null ? null : new Epoch(journal.rotation.ids(), journal.epoch);
    }

    /** Those in use, and the last few before them. */
    public List<Token> knownRecoveryIds() {
        return journal == null ? List.of() : journal.rotation.known();
    }

    /** Whether a client with these features can follow its rules. */
    boolean suits(int features) {
        return journal != null
                ? Feature.SURVIVAL.isIn(features)
                : !rules.needFeature() || Feature.SHARED_STATE.isIn(features);
    }

    /** Whether this member's messages may reach everyone, and it may write. */
    public boolean trusts(Player member) {
        return !member.spectator && (!rules.authority() || isOwner(member.id));
    }

    public int spectatorCount() {
        return rules.spectators() == 0
                ? 0
                : (int) Arrays.stream(members).filter(Player::isSpectator).count();
    }

    public int accountCount() {
        int count = 0;
        for (Player member : members) {
            count += member.account.isEmpty() ? 0 : 1;
        }
        return count;
    }

    int playerCount() {
        return members.length - spectatorCount();
    }

    /** Who would own the session in its owner's place: whoever has been in it longest, of those who are present if any is. */
    @Nullable
    public Player heir() {
        return Arrays.stream(members)
                .filter(member -> settings.passesOwnership() && member.hearsLobby && !member.spectator)
                .filter(member -> !isOwner(member.id))
                .min(Comparator.comparing((Player member) -> !member.link().isServed())
                        .thenComparing(member -> journal != null && member.away))
                .orElse(null);
    }

    public Player requireMember(int playerId) throws RequestRefusedException {
        for (Player member : members) {
            if (member.id == playerId) {
                return member;
            }
        }
        throw new RequestRefusedException(
                ErrorCode.TARGET_NOT_FOUND, "player " + Integer.toUnsignedString(playerId) + " is not in this session");
    }

    public boolean isOwner(int playerId) {
        return ownerId != NO_OWNER && playerId == ownerId;
    }

    public @Nullable Player owner() {
        for (Player member : members) {
            if (isOwner(member.id)) {
                return member;
            }
        }
        return null;
    }

    void setOwner(Player member) {
        links.noteChange();
        ownerId = member.id;
    }

    public PropertySet properties() {
        return properties;
    }

    public boolean isLocked() {
        return locked;
    }

    void setLocked(boolean locked) {
        this.locked = locked;
    }

    boolean hasFreeSeat() {
        return playerCount() < settings.seats();
    }

    boolean isAtMemberLimit() {
        return members.length >= memberLimit || (journal != null && members.length >= Journal.MAX_MEMBERS);
    }

    boolean isOpen() {
        return !locked && hasFreeSeat() && !isAtMemberLimit();
    }

    /** Whether lists show it. */
    public boolean isOffered() {
        return isOpen() && !settings.unlisted();
    }

    public boolean isAttended() {
        Player owner = owner();
        return owner != null && !owner.away;
    }

    void add(Player player) {
        members = Arrays.copyOf(members, members.length + 1);
        members[members.length - 1] = player;
        player.session = this;
    }

    /**
     * Without an owner a session stays locked for good, and goes on routing. A stock member could not be told that it is the
     * owner, so it never becomes one. Nobody inherits from a member who takes the router with it.
     *
     * @return the member who owns the session in this one's place, if any
     */
    @Nullable
    Player remove(Player player) {
        members =
                Arrays.stream(members).filter(member -> member.id != player.id).toArray(Player[]::new);
        roster.clear();
        if (!isOwner(player.id)) {
            return null;
        }
        Player heir = player.runsRouter && !outlastsHost() ? null : heir();
        ownerId = heir == null ? NO_OWNER : heir.id;
        locked |= heir == null;
        return heir;
    }

    private boolean outlastsHost() {
        return journal != null
                && (journal.epoch != 0 || !journal.lineup().successors().isEmpty());
    }

    boolean hasStockOwner() {
        Player owner = owner();
        return owner != null && owner.features == 0;
    }

    SessionInfo describe(WireString routerId) {
        return new SessionInfo(
                id,
                routerId,
                settings.name(),
                settings.hostName(),
                playerCount(),
                settings.seats(),
                settings.build(),
                isOpen());
    }

    public Listing listing(WireString routerId) {
        return new Listing(describe(routerId), settings.password() != null, properties);
    }

    MemberInfo describe(Player player) {
        return new MemberInfo(player.id, player.name, settings.build(), isOwner(player.id));
    }

    MemberState stateOf(Player player) {
        return new MemberState(describe(player), player.away, player.properties);
    }

    /** Writes everything but the members' names and links, for {@link SessionRequests#restore}. */
    public void save(PayloadWriter out) {
        settings.save(out);
        bans.saveAddresses(out);
        properties.writeTo(out).bool(locked).u32(ownerId).u32(members.length);
        for (Player member : members) {
            member.properties.writeTo(
                    out.u32(member.lentId).bool(member.hearsLobby).bool(member.away));
        }
    }

    /** Reads what {@link #save} wrote after the settings. */
    void restore(PayloadReader in, IntFunction<@Nullable Player> players) throws PayloadException {
        bans.restoreAddresses(in);
        properties = PropertySet.read(in);
        locked = in.bool();
        ownerId = in.u32();
        Set<Player> seated = new LinkedHashSet<>();
        in.list(Protocol.MAX_NETWORK_ID, field -> restoreMember(field, players, seated));
        members = seated.toArray(Player[]::new);
        if (members.length == 0 || (ownerId == NO_OWNER ? !locked : owner() == null)) {
            throw new PayloadException(this + " has no members, or is open without its owner");
        }
        seated.forEach(member -> member.session = this);
    }

    /** Writes what {@link Feature#SHARED_STATE} adds to a session, but for the entries of its store. */
    public void saveDetails(PayloadWriter out) {
        rules.writeTo(out).u64(startedAt);
        bans.saveAccounts(out);
        store.saveHead(out);
        for (Player member : members) {
            member.details().writeTo(out).u32(member.recipients.length);
            for (short id : member.recipients) {
                out.u16(id);
            }
        }
    }

    void restoreDetails(PayloadReader in) throws PayloadException, RequestRefusedException {
        rules = SessionRules.read(in);
        startedAt = in.u64();
        bans.restoreAccounts(in);
        store.restoreHead(in);
        for (Player member : members) {
            MemberDetails details = MemberDetails.read(in);
            member.spectator = details.spectator() && rules.spectators() > 0;
            member.account = details.account();
            member.setRecipients(in.list(Protocol.MAX_NETWORK_ID, PayloadReader::u16), Protocol.MAX_NETWORK_ID);
        }
    }

    private Player restoreMember(PayloadReader in, IntFunction<@Nullable Player> players, Set<Player> seated)
            throws PayloadException {
        int playerId = in.u32();
        Player member = players.apply(playerId);
        if (member == null || member.session != null || !seated.add(member)) {
            throw new PayloadException(
                    "member " + Integer.toUnsignedString(playerId) + " of " + this + " is unknown, or has two seats");
        }
        member.hearsLobby = in.bool();
        member.away = in.bool();
        member.properties = PropertySet.read(in);
        return member;
    }

    /** Safe for a log. */
    @Override
    public String toString() {
        return "session " + settings.name() + " " + Integer.toUnsignedString(id);
    }
}
