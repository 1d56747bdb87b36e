package dev.waystation.examples.skirmish;

import dev.waystation.examples.skirmish.Plan.Opening;
import dev.waystation.examples.skirmish.rules.Battle;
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

/** Keeps a list of the open games up to date until the player joins one, hosts or resumes. */
final class Menu implements Stage {
    private static final long REFRESH_NANOS = Duration.ofSeconds(1).toNanos();
    private static final int MAX_GAMES_SHOWN = 9;

    private final Context context;
    private final boolean joinsAnyGame;
    private Stage next = this;
    private @Nullable SessionBrowser browser;
    private long nextSearchAt;
    private List<SessionListing> games = List.of();
    private List<String> shown = List.of();

    Menu(Context context, Opening opening) {
        this.context = context;
        this.joinsAnyGame = opening == Opening.JOIN;
        this.nextSearchAt = context.now();
        switch (opening) {
            case HOST -> command("host");
            case RESUME -> command("resume");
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
        String choice = line.toLowerCase(Locale.ROOT).replaceFirst("^join\\s*", "");
        int number = choice.isEmpty() ? 1 : choice.matches("[0-9]") ? Integer.parseInt(choice) : 0;
        if (choice.equals("host")) {
            next = Lobby.host(context, null);
        } else if (choice.equals("resume")) {
            resume();
        } else if (number >= 1 && number <= games.size()) {
            next = Lobby.join(context, games.get(number - 1));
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
        if (joinsAnyGame && !games.isEmpty()) {
            next = Lobby.join(context, games.get(0));
        } else {
            showIfChanged(rows.get());
        }
    }

    private void showIfChanged(List<RouterRow> rows) {
        List<String> lines = new ArrayList<>();
        for (SessionListing game : games) {
            lines.add("  " + (lines.size() + 1) + ". " + game);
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

    private void showChoices() {
        context.say("Type host, the number of a game to join, resume, help or quit.");
    }

    private void resume() {
        try {
            Optional<Battle> save = context.saves().last().filter(battle -> !battle.isOver());
            if (save.isPresent()) {
                next = Lobby.host(context, save.get());
                return;
            }
            context.say(context.plan().name() + " has no unfinished game to resume.");
        } catch (IOException e) {
            context.say("Cannot resume: " + e.getMessage());
        }
        if (context.plan().autopilot()) {
            next = new Exit(false);
        } else {
            showChoices();
        }
    }
}
