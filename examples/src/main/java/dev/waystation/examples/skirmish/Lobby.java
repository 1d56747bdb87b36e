package dev.waystation.examples.skirmish;

import dev.waystation.examples.skirmish.Message.Piece;
import dev.waystation.examples.skirmish.Message.Start;
import dev.waystation.examples.skirmish.rules.Battle;
import dev.waystation.examples.skirmish.rules.Snapshot;
import dev.waystation.examples.skirmish.rules.World;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.game.PlayerSlots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Players gather; then the host locks the session, and sends everyone the battle and their slots. */
final class Lobby extends SessionStage {
    private final @Nullable Battle save;
    private final ByteArrayOutputStream snapshot = new ByteArrayOutputStream();
    private int bots;
    private @Nullable Request<?> lock;

    private Lobby(Context context, Session<Message> session, @Nullable Battle save) {
        super(context, session, new Outgoing(session));
        this.save = save;
        context.log().watch(session, new PlayerSlots(), Message.TYPES::idOf, () -> "lobby");
    }

    /** Hosts a new game, or the rest of a saved one. */
    static Lobby host(Context context, @Nullable Battle save) {
        String title = context.plan().name() + "'s game" + (save == null ? "" : ", from turn " + save.turn());
        SessionOptions options = SessionOptions.named(title)
                .seats(save == null ? Battle.MAX_TANKS : save.tanks().size());
        return new Lobby(context, context.venue().host().apply(context.net(), options), save);
    }

    static Lobby join(Context context, SessionListing game) {
        return new Lobby(context, context.net().join(game), null);
    }

    @Override
    public void onJoined(SessionListing game) {
        context.say("You are in " + game.name() + ". Here: " + String.join(", ", names()) + ".");
        context.say(isHost() ? hostHint() : "Waiting for the host to start. Type say TEXT to chat, or help.");
    }

    @Override
    public void onMemberJoined(Member member) {
        boolean nameTaken = names().indexOf(member.name()) < names().size() - 1;
        if (!nameTaken) {
            context.say(member.name() + " has joined.");
        } else if (isHost()) {
            // A resumed game gives each tank back by name.
            session.remove(member.id(), "somebody here is called that already; start with another --name");
        }
    }

    @Override
    public void onMemberLeft(Member member) {
        if (member.owner()) {
            context.say("The host left before the game began.");
            leave();
        } else if (!names().contains(member.name())) {
            context.say(member.name() + " has left.");
        }
    }

    @Override
    void onCommand(String line) {
        String word = line.toLowerCase(Locale.ROOT);
        if (!isHost() || lock != null) {
            context.say("The game has not begun. Type say TEXT, help or quit.");
        } else if (word.equals("start")) {
            start();
        } else if (word.equals("bot") && save == null) {
            bots = Math.min(bots + 1, Battle.MAX_TANKS - 1);
            context.say("Bots: " + bots + ". They take the seats that are still free at the start.");
        } else {
            context.say(hostHint());
        }
    }

    @Override
    void act() {
        int startAt = context.plan().startAt();
        if (isHost()
                && lock == null
                && startAt > 0
                && names().stream().distinct().count() >= startAt) {
            start();
        }
    }

    /** Somebody may be joining right now, so the players are known only once the router has confirmed the lock. */
    private void start() {
        lock = session.lock();
    }

    @Override
    public void onRequestDone(Request<?> request) {
        if (request == lock) {
            request.failure().ifPresentOrElse(reason -> giveUp(reason.message()), this::sendBattle);
        }
    }

    private void sendBattle() {
        Seating seating = Seating.of(save == null ? newBattle() : save, session.members());
        byte[] bytes = Snapshot.of(seating.battle());
        snapshot.writeBytes(bytes);
        for (int at = 0; at < bytes.length; at += Piece.MAX_BYTES) {
            outgoing.toOthers(new Piece(ByteBuffer.wrap(bytes, at, Math.min(Piece.MAX_BYTES, bytes.length - at))));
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
        return Battle.begin(World.generate(seed), seed, context.plan().turns(), names);
    }

    @Override
    void onGameMessage(Member from, Message message) {
        if (from.owner() && message instanceof Piece piece) {
            receive(piece.bytes().array());
        } else if (from.owner() && message instanceof Start start) {
            begin(from, start.networkIds());
        }
    }

    private void receive(byte[] piece) {
        if (snapshot.size() == 0) {
            context.say("Receiving the world...");
        }
        if (snapshot.size() + piece.length > Snapshot.MAX_BYTES) {
            giveUp("the host's world is too large");
        } else {
            snapshot.writeBytes(piece);
        }
    }

    private void begin(Member host, List<Integer> ids) {
        try {
            Battle battle = Snapshot.read(snapshot.toByteArray());
            if (ids.size() != battle.tanks().size()
                    || !ids.containsAll(List.of(host.id(), session.self().id()))) {
                giveUp("the host's slots do not fit the players");
            } else {
                switchTo(new Match(context, session, outgoing, new Seating(battle, ids), host));
            }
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

    private boolean isHost() {
        return !session.members().isEmpty() && session.self().owner();
    }

    private List<String> names() {
        return session.members().stream().map(Member::name).toList();
    }
}
