package dev.waystation.examples.skirmish;

import dev.waystation.examples.skirmish.rules.Battle;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.Ticket;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** From asking for a seat to having one. On the way it may try several routers, or ask the player for a password. */
final class Entrance implements Stage {
    /** One way in, given a password that may be empty. */
    private interface Way extends Function<String, Session<Message>> {}

    private final Context context;
    private final Deque<Way> ways;
    private final Function<Session<Message>, Stage> inside;
    private String password;
    private boolean quitting;
    private boolean goingBack;

    /** Null while the player is being asked for the password. */
    private @Nullable Session<Message> attempt;

    private Entrance(Context context, List<Way> ways, Function<Session<Message>, Stage> inside) {
        this.context = context;
        this.ways = new ArrayDeque<>(ways);
        this.inside = inside;
        this.password = context.plan().door().password();
        this.attempt = this.ways.element().apply(password);
    }

    /** Hosts a new game, or the rest of a saved one, which only this player has and so cannot pass on. */
    static Entrance host(Context context, @Nullable Battle save) {
        SessionOptions plain = save == null
                ? newGame(context)
                : context.plan()
                        .door()
                        .applyTo(SessionOptions.named(context.plan().name() + "'s game, from turn " + save.turn()))
                        .seats(save.tanks().size());
        return new Entrance(
                context,
                bestFirst(
                        context, plain, save == null, options -> context.venue().host(context.net(), options)),
                session -> new Lobby(context, session, save));
    }

    static Entrance join(Context context, SessionListing game) {
        return asGuest(context, List.of(password -> context.net().join(game, game.hasPassword() ? password : "")));
    }

    /** A bare code on the local network is one invite for each router there. */
    static Entrance invited(Context context, List<Invite> invites) {
        return asGuest(
                context,
                invites.stream()
                        .<Way>map(invite -> password -> context.net().join(invite, password))
                        .toList());
    }

    static Entrance quickMatch(Context context, RouterAddress router) {
        return asGuest(
                context,
                bestFirst(
                        context,
                        newGame(context),
                        true,
                        options -> context.net().quickMatch(router, options)));
    }

    /** {@code attempts} is how often this may be done again if no snapshot comes. */
    static Entrance rejoin(Context context, Ticket ticket, int attempts) {
        return new Entrance(
                context,
                List.of(unused -> context.net().rejoin(ticket)),
                session -> session.properties().containsKey(Lobby.PLAYING)
                        ? new CatchUp(context, session, ticket, attempts)
                        : new Lobby(context, session, null));
    }

    private static Entrance asGuest(Context context, List<Way> ways) {
        return new Entrance(context, ways, session -> new Lobby(context, session, null));
    }

    private static SessionOptions newGame(Context context) {
        SessionOptions options = SessionOptions.named(context.plan().name() + "'s game");
        return context.plan().door().applyTo(options.seats(Battle.MAX_TANKS));
    }

    /** An older router refuses the extras, which the game can do without. What the player asked for is in every way. */
    private static List<Way> bestFirst(
            Context context, SessionOptions plain, boolean isNew, Function<SessionOptions, Session<Message>> open) {
        String turns = Integer.toString(context.plan().turns());
        SessionOptions full = isNew ? plain.passesOwnership().property(Lobby.TURNS, turns) : plain;
        return Stream.of(context.plan().door().surviving(full), full, plain)
                .distinct()
                .<Way>map(options -> unused -> open.apply(options))
                .toList();
    }

    @Override
    public Stage step() {
        if (attempt == null) {
            return quitting ? new Exit(true) : goingBack ? new Menu(context, Plan.Opening.ASK) : this;
        }
        if (attempt.joined().result().isPresent() && !quitting) {
            return inside.apply(attempt);
        }
        return attempt.closed().result().map(this::onRefused).orElse(this);
    }

    private Stage onRefused(Reason reason) {
        boolean anotherMayDo =
                reason.kind() == Reason.Kind.UNSUPPORTED || reason.kind() == Reason.Kind.SESSION_NOT_FOUND;
        if (quitting) {
            return new Exit(true);
        } else if (anotherMayDo && ways.size() > 1) {
            ways.remove();
            attempt = ways.element().apply(password);
            return this;
        } else if (reason.kind() == Reason.Kind.WRONG_PASSWORD
                && !context.plan().autopilot()) {
            context.say((password.isEmpty() ? "That game has a password." : "Wrong password.") + " Type it, or back.");
            attempt = null;
            return this;
        } else if (reason.kind() == Reason.Kind.SEAT_LOST) {
            context.keepTicket(null);
        }
        context.say("Cannot get in: " + reason.message());
        return context.plan().autopilot() ? new Exit(false) : new Menu(context, Plan.Opening.ASK);
    }

    @Override
    public void command(String line) {
        if (attempt != null) {
            context.say("One moment, the router has not answered yet.");
        } else if (line.equalsIgnoreCase("back")) {
            goingBack = true;
        } else {
            tryPassword(line);
        }
    }

    private void tryPassword(String line) {
        try {
            attempt = ways.element().apply(line);
            password = line;
        } catch (IllegalArgumentException tooLong) {
            context.say("Cannot use that: " + tooLong.getMessage());
        }
    }

    @Override
    public void quit() {
        quitting = true;
        if (attempt != null) {
            attempt.leave();
        }
    }
}
