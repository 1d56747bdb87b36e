package dev.waystation.router.client;

import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.message.Listing;
import dev.waystation.protocol.internal.message.MemberDetails;
import dev.waystation.protocol.internal.message.MemberState;
import dev.waystation.protocol.internal.message.StateRequest;
import dev.waystation.router.client.internal.api.ApiAccess;
import dev.waystation.router.client.internal.api.Promise;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lends the internal packages what is private to this one. */
final class PackageAccess extends ApiAccess {
    @Override
    public Reason reason(Reason.Kind kind, String message, @Nullable Exception cause) {
        return new Reason(kind, message, cause);
    }

    @Override
    public RouterException exception(Reason reason) {
        return new RouterException(reason);
    }

    @Override
    public MessageTooLargeException tooLarge(int bytes, String bound) {
        return new MessageTooLargeException(bytes, bound);
    }

    @Override
    public <T> Request<T> request(Promise<T> promise) {
        return new Request<>(promise);
    }

    @Override
    public SessionListing listing(RouterAddress router, Listing listing) {
        return new SessionListing(router, listing);
    }

    @Override
    public Invite invite(RouterAddress router, InviteCode code) {
        return Invite.atAnyOf(router, code, null);
    }

    @Override
    public Ticket ticket(RouterAddress router, Token secret) {
        return new Ticket(router, secret);
    }

    @Override
    public Member member(MemberState state, @Nullable MemberDetails details) {
        return new Member(state, details);
    }

    @Override
    public Applicant applicant(Member player, Function<StateRequest.Admit, Request<Member>> answer) {
        return new Applicant(player, answer);
    }

    @Override
    public void setOwner(Member member, boolean owner) {
        member.setOwner(owner);
    }

    @Override
    public void setRunsRouter(Member member, boolean runsRouter) {
        member.setRunsRouter(runsRouter);
    }

    @Override
    public void setAway(Member member, boolean away) {
        member.setAway(away);
    }

    @Override
    public void setProperties(Member member, Map<String, String> properties) {
        member.setProperties(properties);
    }
}
