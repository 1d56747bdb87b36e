package dev.waystation.examples.skirmish;

import dev.waystation.examples.skirmish.Message.Piece;
import dev.waystation.examples.skirmish.Message.Recap;
import dev.waystation.examples.skirmish.Message.Start;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.Ticket;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The way back into a match after a crash. Another player sends the game as it stood at the moment of the rejoin. The router
 * delivers every event from that same moment on, so those are kept, and played over the snapshot when it has come.
 */
final class CatchUp extends SessionStage {
    static final int ATTEMPTS = 3;

    private static final long PATIENCE_NANOS = Duration.ofSeconds(10).toNanos();
    private static final int MAX_KEPT_EVENTS = 1000;

    private final Ticket ticket;
    private final int attempts;
    private final List<Member> membersAtRejoin;
    private final Map<Member, Transfer> transfers = new HashMap<>();
    private final List<Consumer<Match>> since = new ArrayList<>();
    private long lastPieceAt;

    CatchUp(Context context, Session<Message> session, Ticket ticket, int attempts) {
        super(context, session, new Outgoing(session));
        this.ticket = ticket;
        this.attempts = attempts;
        this.membersAtRejoin = session.members();
        this.lastPieceAt = context.now();
        context.say("You have your seat back. Waiting for the others to send the game...");
    }

    @Override
    void act() {
        if (session.members().size() == 1) {
            giveUp("nobody else is left");
        } else if (context.now() - lastPieceAt >= PATIENCE_NANOS) {
            askAgain("nobody has sent the game");
        }
    }

    @Override
    void onGameMessage(Member from, Message message) {
        try {
            if (message instanceof Piece piece) {
                lastPieceAt = context.now();
                transferFrom(from).add(piece);
            } else if (message instanceof Recap recap) {
                carryOn(transferFrom(from), recap);
            } else if (message instanceof Start) {
                askAgain("the game had not begun");
            } else {
                keep(match -> match.onGameMessage(from, message));
            }
        } catch (IOException e) {
            askAgain("cannot read " + from.name() + "'s world: " + e.getMessage());
        }
    }

    @Override
    void onDeparture(Member member) {
        keep(match -> match.onDeparture(member));
    }

    @Override
    void onRestart(Member member) {
        keep(match -> match.onRestart(member));
    }

    @Override
    void onCommand(String line) {
        context.say("The game has not arrived yet. Type say TEXT, help or quit.");
    }

    private Transfer transferFrom(Member sender) {
        return transfers.computeIfAbsent(sender, unused -> new Transfer());
    }

    private void keep(Consumer<Match> event) {
        if (since.size() < MAX_KEPT_EVENTS) {
            since.add(event);
        } else {
            askAgain("too much has happened meanwhile");
        }
    }

    private void carryOn(Transfer transfer, Recap recap) throws IOException {
        Seating seating = transfer.finish(
                recap.seats().networkIds(),
                List.of(recap.coordinator(), session.self().id()));
        Match match = new Match(
                context, session, outgoing, seating, recap.coordinator(), membersAtRejoin, /* rejoined= */ true);
        since.forEach(event -> event.accept(match));
        switchTo(match);
    }

    /** Rejoining once more ends this connection, and has the others send a new snapshot. */
    private void askAgain(String why) {
        if (attempts > 1) {
            switchTo(Entrance.rejoin(context, ticket, attempts - 1));
        } else {
            giveUp(why);
        }
    }

    private void giveUp(String why) {
        context.say("Cannot catch up: " + why + ". To go on from your save, resume it.");
        leave();
    }
}
