package dev.waystation.cli;

import static java.util.stream.Collectors.joining;

import dev.waystation.protocol.Printable;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import dev.waystation.router.client.SessionListing;
import java.io.PrintWriter;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Prints what happens in a chat. A notice starts with a star and a message with its sender's network id, so no name or
 * text can pass for either.
 */
final class ChatView implements SessionListener<String> {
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
                .map(member -> label(member) + (member.owner() ? " (owner)" : ""))
                .collect(joining(", ", "* Here: ", ""));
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
        out.println("* You %s %s (id %s) at %s as %s. /help lists the commands."
                .formatted(
                        self.owner() ? "created" : "joined",
                        Printable.quote(listing.name()),
                        Integer.toUnsignedString(listing.id()),
                        listing.router(),
                        label(self)));
        if (!self.owner()) {
            out.println(roster(session));
        }
        onReady.run();
    }

    @Override
    public void onMessage(Member from, String text) {
        if (text.length() > ChatInput.MAX_LINE_CHARS) {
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
    public void onMemberLeft(Member member) {
        out.println("* " + label(member) + " left." + (member.owner() ? " With no owner, nobody more can join." : ""));
    }

    @Override
    public void onClosed(Reason reason) {
        if (reason.kind() == Reason.Kind.SESSION_ENDED) {
            out.println("* The session has ended.");
        }
        end = reason;
    }
}
