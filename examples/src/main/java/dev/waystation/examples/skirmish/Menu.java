package dev.waystation.examples.skirmish;

import dev.waystation.examples.skirmish.Plan.Opening;
import dev.waystation.examples.skirmish.rules.Battle;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.RouterRow;
import dev.waystation.router.client.SessionBrowser;
import dev.waystation.router.client.SessionListing;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps a list of the open games up to date until the player chooses a way into one. */
final class Menu implements Stage {
    private static final long REFRESH_NANOS = Duration.ofSeconds(1).toNanos();
    private static final int MAX_GAMES_SHOWN = 9;
    private static final int SHORTEST_CODE = 8;

    private final Context context;
    private final boolean joinsAnyGame;
    private Stage next = this;
    private @Nullable SessionBrowser browser;
    private long nextSearchAt;
    private List<SessionListing> games = List.of();
    private List<String> shown = List.of();

    /** A bare code, until a search has found the routers that may know it. */
    private @Nullable String code;

    Menu(Context context, Opening opening) {
        this.context = context;
        this.joinsAnyGame = opening == Opening.JOIN;
        this.nextSearchAt = context.now();
        switch (opening) {
            case HOST -> command("host");
            case RESUME -> command("resume");
            case QUICK -> command("quick");
            case REJOIN -> command("rejoin");
            case INVITE -> accept(context.plan().door().invite());
            case JOIN -> context.say("Looking for a game on " + context.venue().name() + "...");
            case ASK -> {
                context.say("Looking for games on " + context.venue().name() + "...");
                showChoices();
            }
        }
    }

    @Override
    public Stage step() {
        if (next == this) {
            search();
        }
        if (next != this && browser != null) {
            browser.finished().cancel(true);
        }
        return next;
    }

    @Override
    public void command(String line) {
        if (next != this) {
            next.command(line);
            return;
        }
        String words = line.replaceFirst("(?i)^join\\s*", "");
        String choice = words.toLowerCase(Locale.ROOT);
        int number = choice.isEmpty() ? 1 : choice.matches("[0-9]") ? Integer.parseInt(choice) : 0;
        if (choice.equals("host")) {
            next = Entrance.host(context, null);
        } else if (choice.equals("resume")) {
            resume();
        } else if (choice.equals("quick")) {
            quickMatch();
        } else if (choice.equals("rejoin")) {
            rejoin();
        } else if (number >= 1 && number <= games.size()) {
            next = Entrance.join(context, games.get(number - 1));
        } else if (words.length() >= SHORTEST_CODE) {
            accept(words);
        } else {
            shown.forEach(context::say);
            showChoices();
        }
    }

    @Override
    public void quit() {
        if (next == this) {
            next = new Exit(true);
        } else {
            next.quit();
        }
    }

    private void search() {
        if (browser == null && context.now() - nextSearchAt >= 0) {
            browser = context.net().browse(context.venue().search());
        }
        Optional<List<RouterRow>> rows =
                browser == null ? Optional.empty() : browser.finished().result();
        if (browser == null || rows.isEmpty()) {
            return;
        }
        games = browser.sessions().stream().limit(MAX_GAMES_SHOWN).toList();
        browser = null;
        nextSearchAt = context.now() + REFRESH_NANOS;
        boolean hasPassword = !context.plan().door().password().isEmpty();
        Optional<SessionListing> first = games.stream()
                .filter(game -> hasPassword || !game.hasPassword())
                .findFirst();
        if (code != null) {
            tryCode(code, rows.get());
        } else if (joinsAnyGame && first.isPresent()) {
            next = Entrance.join(context, first.get());
        } else {
            showIfChanged(rows.get());
        }
    }

    private void showIfChanged(List<RouterRow> rows) {
        List<String> lines = new ArrayList<>();
        for (SessionListing game : games) {
            lines.add("  " + (lines.size() + 1) + ". " + describe(game));
        }
        for (RouterRow row : rows) {
            if (row instanceof RouterRow.Failed failed) {
                lines.add("  " + failed.reason());
            }
        }
        if (lines.isEmpty()) {
            lines.add("  No open game yet. Still looking.");
        }
        if (!lines.equals(shown)) {
            shown = lines;
            lines.forEach(context::say);
        }
    }

    private static String describe(SessionListing game) {
        Optional<Integer> turns = Lobby.turnsIn(game.properties().getOrDefault(Lobby.TURNS, ""));
        return game + turns.map(count -> ", " + count + " turns").orElse("") + (game.hasPassword() ? ", password" : "");
    }

    private void showChoices() {
        String quick = context.venue().router() == null ? "" : "quick, ";
        context.say("Type host, the number of a game to join, an invite, " + quick + "resume, help or quit.");
        try {
            context.saves()
                    .ticket()
                    .ifPresent(ticket -> context.say("Your last game was cut short. Type rejoin to go back."));
        } catch (IOException e) {
            context.say("Cannot rejoin: " + e.getMessage());
        }
    }

    private void accept(String invite) {
        RouterAddress router = context.venue().router();
        try {
            if (router != null || invite.contains("/")) {
                next = Entrance.invited(
                        context, List.of(router == null ? Invite.parse(invite) : Invite.parse(invite, router)));
            } else {
                code = invite;
            }
        } catch (IllegalArgumentException e) {
            refuse("That is no invite: " + e.getMessage());
        }
    }

    private void tryCode(String typed, List<RouterRow> rows) {
        code = null;
        try {
            List<Invite> invites = rows.stream()
                    .filter(RouterRow.Answered.class::isInstance)
                    .map(row -> Invite.parse(typed, row.address()))
                    .toList();
            if (invites.isEmpty()) {
                refuse("Nobody is hosting on the local network. For a game elsewhere, ask for the whole link.");
            } else {
                next = Entrance.invited(context, invites);
            }
        } catch (IllegalArgumentException e) {
            refuse("That is no invite: " + e.getMessage());
        }
    }

    private void quickMatch() {
        RouterAddress router = context.venue().router();
        if (router == null || context.plan().door().isPrivate()) {
            refuse("A quick match needs --router, and is never private.");
        } else {
            next = Entrance.quickMatch(context, router);
        }
    }

    private void rejoin() {
        try {
            context.saves()
                    .ticket()
                    .ifPresentOrElse(
                            ticket -> next = Entrance.rejoin(context, ticket, CatchUp.ATTEMPTS),
                            () -> refuse(context.plan().name() + " has no seat to go back to."));
        } catch (IOException e) {
            refuse("Cannot rejoin: " + e.getMessage());
        }
    }

    private void resume() {
        try {
            Optional<Battle> save = context.saves().last().filter(battle -> !battle.isOver());
            if (save.isPresent()) {
                next = Entrance.host(context, save.get());
            } else {
                refuse(context.plan().name() + " has no unfinished game to resume.");
            }
        } catch (IOException e) {
            refuse("Cannot resume: " + e.getMessage());
        }
    }

    private void refuse(String why) {
        context.say(why);
        if (context.plan().autopilot()) {
            next = new Exit(false);
        } else {
            showChoices();
        }
    }
}
