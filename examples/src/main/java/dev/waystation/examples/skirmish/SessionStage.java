package dev.waystation.examples.skirmish;

import dev.waystation.examples.skirmish.Message.Chat;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListener;

/** What the lobby and the match share: polling, chat, leaving, and the way back to the menu. */
abstract class SessionStage implements Stage, SessionListener<Message> {
    private static final String SAY = "say ";

    final Context context;
    final Session<Message> session;
    final Outgoing outgoing;
    private Stage next = this;
    private boolean leaving;
    private boolean quitting;

    SessionStage(Context context, Session<Message> session, Outgoing outgoing) {
        this.context = context;
        this.session = session;
        this.outgoing = outgoing;
    }

    /** Does what is due after the events so far. */
    abstract void act();

    abstract void onGameMessage(Member from, Message message);

    abstract void onCommand(String line);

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
            onCommand(line);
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
            context.say("<" + from.name() + "> " + chat.text());
        } else if (!leaving) {
            onGameMessage(from, message);
        }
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
