package dev.waystation.router.core.internal.session;

import dev.waystation.protocol.Protocol;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.PayloadWriter;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.FleetMessage;
import dev.waystation.protocol.internal.message.MemberDetails;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.SessionRules;
import dev.waystation.protocol.internal.message.SurvivalRequest.Survive;
import dev.waystation.protocol.internal.message.SurvivalRequest.Wait;
import dev.waystation.protocol.internal.wire.PayloadException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A session without its store, as the records that its members hold: one for the session, and one for each member in joining
 * order. It has what lets a router check a password, a ticket or a ban by account, and none of those secrets.
 */
public final class SessionImage {
    /** One member. Its account is only the word of the others until it proves it again. */
    public record Member(
            WireString name,
            int features,
            boolean away,
            PropertySet properties,
            MemberDetails details,
            @Nullable Token verifier,
            FleetMessage.@Nullable Addresses standby) {
        public boolean isProvedBy(Token secret) {
            return Wait.verifierOf(secret).equals(verifier);
        }
    }

    private static final int SESSION = 0;

    final SessionSettings settings;
    final Survive identity;
    final SessionRules rules;
    final PropertySet properties;
    final boolean locked;
    final int owner;
    final int highestId;
    final Bans bans = new Bans();
    final Map<Integer, Member> members = new LinkedHashMap<>();

    /** It believes nothing that would break the router, though it cannot know whether the session ever was. */
    SessionImage(Map<Integer, SecretBytes> records, long maxGraceMillis) throws PayloadException {
        PayloadReader in = new PayloadReader(
                records.getOrDefault(SESSION, SecretBytes.EMPTY).bytes());
        settings = SessionSettings.restore(in, maxGraceMillis);
        identity = Survive.read(in);
        rules = SessionRules.read(in);
        properties = PropertySet.read(in);
        locked = in.bool();
        owner = in.u16();
        highestId = in.u16();
        bans.restoreAccounts(in);
        for (Map.Entry<Integer, SecretBytes> record : records.entrySet()) {
            if (record.getKey() != SESSION) {
                Member member = readMember(new PayloadReader(record.getValue().bytes()));
                if (member.details.id() != record.getKey()) {
                    throw new PayloadException("the record of member " + record.getKey() + " is another's");
                }
                members.put(member.details.id(), member);
            }
        }
        if (owner == 0 ? !locked : !members.containsKey(owner)) {
            throw new PayloadException("the session is open without its owner");
        }
        if (members.values().stream().allMatch(member -> member.details.spectator())) {
            throw new PayloadException("the session has no players");
        }
    }

    public @Nullable Member member(int id) {
        return members.get(id);
    }

    public Set<Integer> memberIds() {
        return members.keySet();
    }

    /** Safe for a log. */
    @Override
    public String toString() {
        return "session " + settings.name() + " " + Integer.toUnsignedString(settings.id());
    }

    static Map<Integer, SecretBytes> recordsOf(RouterSession session, Journal journal) {
        PayloadWriter out = new PayloadWriter();
        session.settings.save(out);
        session.properties.writeTo(session.rules().writeTo(journal.identity.writeTo(out)));
        Player owner = session.owner();
        session.bans.saveAccounts(
                out.bool(session.isLocked()).u16(owner == null ? 0 : owner.id).u16(journal.highestId));
        Map<Integer, SecretBytes> records = new LinkedHashMap<>();
        records.put(SESSION, SecretBytes.of(out.toBytes()));
        for (Player member : session.members()) {
            records.put(
                    member.id, SecretBytes.of(write(member, new PayloadWriter()).toBytes()));
        }
        return records;
    }

    static PayloadWriter write(Player member, PayloadWriter out) {
        member.properties.writeTo(out.string(member.name).u32(member.features).bool(member.away));
        new MemberDetails(member.id, member.spectator, member.runsRouter, member.account).writeTo(out);
        Token verifier = member.entry().verifier;
        out.bool(verifier != null).bytes(verifier == null ? new byte[0] : verifier.toBytes());
        return member.standby == null ? out.bool(false) : member.standby.writeTo(out.bool(true));
    }

    static Member readMember(PayloadReader in) throws PayloadException {
        Member member = new Member(
                in.string(Protocol.MAX_NAME_BYTES),
                Feature.grant(in.u32()),
                in.bool(),
                PropertySet.read(in),
                MemberDetails.read(in),
                in.bool() ? Token.read(in) : null,
                in.bool() ? FleetMessage.Addresses.read(in) : null);
        if (!Feature.SURVIVAL.isIn(member.features)
                || (member.verifier != null && !Feature.RESUME.isIn(member.features))) {
            throw new PayloadException("member " + member.details.id() + " lacks a feature that the session needs");
        }
        return member;
    }
}
