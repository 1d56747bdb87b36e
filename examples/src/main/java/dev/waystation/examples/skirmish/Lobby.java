package dev.waystation.examples.skirmish;

import dev.waystation.examples.skirmish.Message.Piece;
import dev.waystation.examples.skirmish.Message.Start;
import dev.waystation.examples.skirmish.rules.Battle;
import dev.waystation.examples.skirmish.rules.World;
import dev.waystation.router.client.LeaveReason;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.game.PlayerSlots;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Players gather; then the host, who is the session's owner, locks it, and sends everyone the battle and their slots. */
final class Lobby extends SessionStage {
    /** The session's property that has the length of a new game. A resumed game, and one on a stock router, lack it. */
    static final String TURNS = "turns";

    /** The session's property that tells a player who rejoins that the lobby is over. */
    static final String PLAYING = "playing";

    private final @Nullable Battle save;

    private final Transfer transfer = new Transfer();
    private int bots;
    private @Nullable Request<?> lock;

    Lobby(Context context, Session<Message> session, @Nullable Battle save) {
        super(context, session, new Outgoing(session));
        this.save = save;

        context.log().watch(session, new PlayerSlots(), Message.TYPES::idOf, () -> "lobby");
        context.keepTicket(session.ticket().orElse(null));
    }

    @Override
    public void onJoined(SessionListing game) {
        context.say("You are in " + game.name() + ".");
        company.showMembers();
        if (isHost()) {
            company.showInvite();
            becomeHost();
        } else {
            context.say("Waiting for the host to start. Type ready, say TEXT to chat, or help.");
        }
    }

    @Override
    public void onMemberJoined(Member member) {
        boolean nameTaken = names().indexOf(member.name()) < names().size() - 1;
        if (!nameTaken) {
            context.say(Company.label(member) + " has joined.");
        } else if (isHost()) {
            // A resumed game gives each tank back by name.
            session.remove(member.id(), "somebody here is called that already; start with another --name");
        }
    }

    @Override
    public void onMemberLeft(Member member, LeaveReason reason) {
        if (!names().contains(member.name())) {
            context.say(Company.farewell(member, reason));
        }
        onDeparture(member);
    }

    @Override
    void onDeparture(Member member) {
        // Only its host had the save of a resumed game.
        boolean canPassOn = session.owner().isPresent() && session.properties().containsKey(TURNS);
        if (member.isOwner() && (!canPassOn || isStarting())) {
            context.say("The host left before the game began.");
            leave();
        }
    }

    @Override
    void onRestart(Member member) {
        if (member.isOwner() && isStarting()) {
            giveUp("the host's game stopped while it was sending the world");
        }
    }

    @Override
    public void onOwnerChanged(Member owner) {
        context.say((isHost() ? "You are" : owner.name() + " is") + " the host now.");
        if (isHost()) {
            becomeHost();
        }
    }

    @Override
    public void onPropertiesChanged(Map<String, String> properties) {
        if (!isStarting()) {
            context.say("The game will have " + turns() + " turns.");
        }
    }

    @Override
    public void onMemberPropertiesChanged(Member member) {
        context.say(Company.label(member) + (Company.isReady(member) ? " is ready." : " is not ready."));
    }

    /** An earlier host, or this one before a crash, may have got as far as locking. */
    private void becomeHost() {
        session.unlock();
        context.say(hostHint());
    }

    @Override
    void onCommand(String line) {
        String[] words = line.split("\\s+", 2);
        String verb = words[0].toLowerCase(Locale.ROOT);
        String rest = words.length > 1 ? words[1] : "";
        if (verb.equals(Company.READY)) {
            session.setPlayerProperties(Map.of(Company.READY, Company.isReady(session.self()) ? "" : "yes"));
        } else if (!isHost() || lock != null) {
            context.say("The game has not begun. Type ready, say TEXT, help or quit.");
        } else if (verb.equals("start")) {
            start();
        } else if (save != null) {
            context.say(hostHint());
        } else {
            arrangeNewGame(verb, rest);
        }
    }

    private void arrangeNewGame(String verb, String rest) {
        switch (verb) {
            case "bot" -> {
                bots = Math.min(bots + 1, Battle.MAX_TANKS - 1);
                context.say("Bots: " + bots + ". They take the seats that are still free at the start.");
            }
            case TURNS ->
                turnsIn(rest)
                        .ifPresentOrElse(
                                turns -> session.setProperties(Map.of(TURNS, turns.toString())),
                                () -> context.say("A game has 1 to " + Battle.MAX_TURNS + " turns."));
            case "host" -> company.named(rest).ifPresent(member -> session.handOver(member.id()));
            default -> context.say(hostHint());
        }
    }

    @Override
    void act() {
        long players = names().stream().distinct().count();
        int startAt = context.plan().startAt();
        boolean allReady =
                players >= Battle.MIN_TANKS && session.members().stream().allMatch(Company::isReady);
        if (isHost() && lock == null && (allReady || (startAt > 0 && players >= startAt))) {
            start();
        }
    }

    /** Somebody may be joining right now, so the players are known only once the router has confirmed the lock. */
    private void start() {
        lock = session.lock();
    }

    @Override
    public void onRequestDone(Request<?> request) {
        if (request != lock) {
            super.onRequestDone(request);
        } else if (!isHost()) {
            lock = null; // The session was handed over first.
        } else {
            request.failure().ifPresentOrElse(reason -> giveUp(reason.message()), this::sendBattle);
        }
    }

    private void sendBattle() {
        if (!session.grace().isZero()) {
            session.setProperties(Map.of(PLAYING, "yes"));
        }
        Seating seating = Seating.of(save == null ? newBattle() : save, session.members());
        for (Piece piece : Transfer.piecesOf(seating.battle())) {
            receive(piece);
            outgoing.toOthers(piece);
        }
        outgoing.toAll(new Start(seating.networkIds()));
    }

    private Battle newBattle() {
        List<String> names = new ArrayList<>(names());
        int tanks = Math.max(Battle.MIN_TANKS, Math.min(Battle.MAX_TANKS, names.size() + bots));
        while (names.size() < tanks) {
            names.add("Bot " + (names.size() + 1));
        }
        long seed = context.plan().seeds().getAsLong();
        return Battle.begin(World.generate(seed), seed, turns(), names);
    }

    @Override
    void onGameMessage(Member from, Message message) {
        if (from.isOwner() && message instanceof Piece piece) {
            if (!transfer.hasBegun()) {
                context.say("Receiving the world...");
            }
            receive(piece);
        } else if (from.isOwner() && message instanceof Start start) {
            begin(from, start.networkIds());
        }
    }

    private void receive(Piece piece) {
        try {
            transfer.add(piece);
        } catch (IOException e) {
            giveUp("cannot read the host's world: " + e.getMessage());
        }
    }

    private void begin(Member host, List<Integer> ids) {
        try {
            Seating seating =
                    transfer.finish(ids, List.of(host.id(), session.self().id()));

            switchTo(new Match(
                    context, session, outgoing, seating, host.id(), session.members(), /* rejoined= */ false));
        } catch (IOException e) {
            giveUp("cannot read the host's world: " + e.getMessage());
        }
    }

    private void giveUp(String why) {
        context.say("Cannot start: " + why);
        leave();
    }

    private String hostHint() {
        return save == null
                ? "Type start when everyone is here, bot to add a bot, say TEXT to chat, or help."
                : "Type start when the others have joined. The AI drives for those who have not.";
    }

    private int turns() {
        return turnsIn(session.properties().getOrDefault(TURNS, ""))
                .orElse(context.plan().turns());
    }

    static Optional<Integer> turnsIn(String text) {
        return Optional.of(text)
                .filter(digits -> digits.matches("[0-9]{1,9}"))
                .map(Integer::valueOf)
                .filter(turns -> turns >= 1 && turns <= Battle.MAX_TURNS);
    }

    private boolean isStarting() {
        return transfer.hasBegun() || session.properties().containsKey(PLAYING);
    }

    private boolean isHost() {
        return session.self().isOwner();
    }

    private List<String> names() {
        return session.members().stream().map(Member::name).toList();
    }
}
