package dev.waystation.cli.chat;

import static java.util.stream.Collectors.joining;

import dev.waystation.cli.client.Property;
import dev.waystation.protocol.Printable;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.core.Limit;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Prints what happens in a chat. A notice starts with a star and a message with its sender's network id, so no name or
 * text can pass for either.
 */
final class ChatView implements SessionListener<String> {
    /** How the admin port starts whatever it tells a player. */
    static final String OPERATOR = "the router's operator";

    /** A longer line is neither sent nor shown. */
    static final int MAX_LINE_CHARS = 65_536;

    private final Session<String> session;
    private final PrintWriter out;
    private final Runnable onReady;
    private @Nullable Reason end;

    /** {@code onReady} runs once the member list is known. */
    ChatView(Session<String> session, PrintWriter out, Runnable onReady) {
        this.session = session;
        this.out = out;
        this.onReady = onReady;
    }

    static String label(Member member) {
        return "#" + member.id() + " " + Printable.escape(member.name());
    }

    static String roster(Session<String> session) {
        return session.members().stream()
                .map(member -> label(member)
                        + member.account()
                                .map(account -> " <" + Printable.escape(account) + ">")
                                .orElse("")
                        + (member.isSpectator() ? " (spectator)" : "")
                        + (member.isOwner() ? " (owner)" : "")
                        + (member.isAway() ? " (away)" : "")
                        + (member.properties().isEmpty() ? "" : " {" + describe(member.properties()) + "}"))
                .collect(joining(", ", "* Here: ", ""));
    }

    static String invitation(Session<String> session) {
        return session.invite()
                .map(invite -> "* Invite: code " + invite.code() + ", link " + invite)
                .orElse("* This router has no invites.");
    }

    static String properties(Session<String> session) {
        return "* The session's properties: " + describe(session.properties());
    }

    private static String describe(Map<String, String> properties) {
        return properties.isEmpty() ? "none" : Printable.escape(Property.describe(properties));
    }

    Reason showUntilClosed() throws InterruptedException {
        while (end == null) {
            session.awaitEvent(Duration.ofDays(1));
            session.poll(this);
            if (out.checkError()) {
                session.leave(); // Nobody reads any more, as after `| head`.
            }
        }
        return end;
    }

    @Override
    public void onJoined(SessionListing listing) {
        Member self = session.self();
        boolean alone = session.members().size() == 1;
        out.println("* You %s %s (id %s) at %s as %s. /help lists the commands."
                .formatted(
                        alone && self.isOwner() ? "created" : "joined",
                        Printable.quote(listing.name()),
                        Integer.toUnsignedString(listing.id()),
                        listing.router(),
                        label(self)));
        out.println(alone ? invitation(session) : roster(session));
        if (!session.properties().isEmpty()) {
            out.println(properties(session));
        }
        onReady.run();
    }

    @Override
    public void onMessage(Member from, String text) {
        if (text.length() > MAX_LINE_CHARS) {
            out.println("* " + label(from) + " sent " + text.length() + " characters, too many to show.");
        } else {
            out.println("[" + label(from) + "] " + Printable.escape(text));
        }
    }

    @Override
    public void onUnreadable(Member from, Exception problem) {
        out.println("* " + label(from) + " sent something that is not text.");
    }

    @Override
    public void onMemberJoined(Member member) {
        out.println("* " + label(member) + " joined.");
    }

    @Override
    public void onMemberLeft(Member member, LeaveReason reason) {
        String how = switch (reason) {
            case REMOVED -> " was removed.";
            case BANNED -> " was banned.";
            case TIMED_OUT -> " timed out.";
            case TOO_SLOW -> " could not keep up, and was removed.";
            case LOST -> " lost the connection.";
            default -> " left.";
        };
        boolean orphaned = member.isOwner() && session.owner().isEmpty();
        out.println("* " + label(member) + how + (orphaned ? " With no owner, nobody more can join." : ""));
    }

    @Override
    public void onMemberAway(Member member) {
        out.println("* " + label(member) + " is away.");
    }

    @Override
    public void onMemberBack(Member member) {
        out.println("* " + label(member) + " is back.");
    }

    @Override
    public void onMemberRejoined(Member member) {
        out.println("* " + label(member) + " is back, and may have missed messages.");
    }

    @Override
    public void onOwnerChanged(Member owner) {
        out.println("* " + (owner.equals(session.self()) ? "You own" : label(owner) + " owns") + " the session now.");
    }

    @Override
    public void onPropertiesChanged(Map<String, String> properties) {
        out.println(properties(session));
    }

    @Override
    public void onMemberPropertiesChanged(Member member) {
        out.println("* The properties of " + label(member) + ": " + describe(member.properties()));
    }

    @Override
    public void onInterrupted(Reason reason) {
        out.println("* Reconnecting for up to "
                + Limit.MAX_GRACE.format(session.grace().toMillis()) + " (" + reason + ").");
    }

    @Override
    public void onResumed() {
        out.println("* Reconnected. Nothing was lost.");
    }

    @Override
    public void onClosed(Reason reason) {
        if (reason.kind() == Reason.Kind.SESSION_ENDED) {
            out.println("* The session has ended" + (reason.message().startsWith(OPERATOR) ? ": " + reason : "") + ".");
        }
        end = reason;
    }
}
