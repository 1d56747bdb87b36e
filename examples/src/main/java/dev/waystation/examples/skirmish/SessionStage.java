package dev.waystation.examples.skirmish;

import dev.waystation.examples.skirmish.Message.Chat;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;
import java.util.Locale;

/** What the stages inside a session share: polling, chat, the link, leaving, and the way back to the menu. */
abstract class SessionStage implements Stage, SessionListener<Message> {
    private static final String SAY = "say ";

    final Context context;
    final Session<Message> session;
    final Outgoing outgoing;
    final Company company;
    private Stage next = this;
    private boolean leaving;
    private boolean quitting;

    SessionStage(Context context, Session<Message> session, Outgoing outgoing) {
        this.context = context;
        this.session = session;
        this.outgoing = outgoing;
        this.company = new Company(context, session);
    }

    /** Does what is due after the events so far. */
    abstract void act();

    abstract void onGameMessage(Member from, Message message);

    abstract void onCommand(String line);

    abstract void onDeparture(Member member);

    /** That member's game was started again, and has missed messages. */
    abstract void onRestart(Member member);

    /** This player's own link has gone down, or is up again. */
    void onLink(boolean up) {}

    /** Whether a game has been played to its end. */
    boolean isFinished() {
        return false;
    }

    @Override
    public final Stage step() {
        session.poll(this);
        if (next == this && !leaving) {
            act();
            outgoing.flush();
        }
        return next;
    }

    @Override
    public final void command(String line) {
        if (outgoing.isCongested()) {
            context.say("The network is not keeping up. Try that again in a moment.");
        } else if (!line.regionMatches(true, 0, SAY, 0, SAY.length())) {
            String[] words = line.split("\\s+", 2);
            if (!company.obey(words[0].toLowerCase(Locale.ROOT), words.length > 1 ? words[1] : "")) {
                onCommand(line);
            }
        } else if (line.length() - SAY.length() > Chat.MAX_CHARS) {
            context.say("That is too long to say; the limit is " + Chat.MAX_CHARS + " characters.");
        } else {
            outgoing.toAll(new Chat(line.substring(SAY.length())));
        }
    }

    @Override
    public final void quit() {
        quitting = true;
        outgoing.flush();
        leave();
    }

    @Override
    public final void onMessage(Member from, Message message) {
        if (message instanceof Chat chat) {
            context.say("<" + Company.label(from) + "> " + chat.text());
        } else if (!leaving) {
            onGameMessage(from, message);
        }
    }

    @Override
    public void onMemberLeft(Member member, LeaveReason reason) {
        if (reason != LeaveReason.LEFT && reason != LeaveReason.UNKNOWN) {
            context.say(Company.farewell(member, reason));
        }
        onDeparture(member);
    }

    @Override
    public final void onMemberAway(Member member) {
        context.say(member.name() + " is away, and has " + session.grace().toSeconds() + " s to come back.");
    }

    @Override
    public final void onMemberBack(Member member) {
        context.say(member.name() + " is back.");
    }

    @Override
    public final void onMemberRejoined(Member member) {
        context.say(member.name() + " is back, after starting the game again.");
        onRestart(member);
    }

    @Override
    public final void onInterrupted(Reason reason) {
        context.say("Connection lost. Reconnecting for up to " + session.grace().toSeconds() + " s...");
        onLink(false);
    }

    @Override
    public final void onResumed() {
        context.say("Reconnected.");
        // The game may have moved to another router.
        context.keepTicket(session.ticket().orElse(null));
        onLink(true);
    }

    @Override
    public void onRequestDone(Request<?> request) {
        request.failure()
                .filter(reason -> !leaving)
                .ifPresent(reason -> context.say("That did not work: " + reason.message()));
    }

    @Override
    public final void onUnreadable(Member from, Exception problem) {
        context.say("Ignored a message from " + from.name() + ": " + problem.getMessage());
    }

    @Override
    public final void onClosed(Reason reason) {
        if (!leaving && !isFinished()) {
            onCutOff(reason);
        }
        // Otherwise another copy of the game has taken the seat, and needs the same ticket.
        if (reason.kind() != Reason.Kind.SEAT_LOST) {
            context.keepTicket(null);
        }
        boolean exits = quitting || context.plan().autopilot();
        next = exits ? new Exit(quitting || isFinished()) : new Menu(context, Plan.Opening.ASK);
    }

    /** The session has closed against this player's wish. */
    void onCutOff(Reason reason) {
        context.say("Disconnected: " + reason.message());
    }

    /** The stage lasts until the closed event, by which time an embedded router has freed its port. */
    void leave() {
        leaving = true;
        session.leave();
    }

    /** The events after the current one go to that stage. */
    final void switchTo(Stage stage) {
        next = stage;
        session.endBatch();
    }
}
