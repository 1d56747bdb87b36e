package dev.waystation.it.survival;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waystation.router.client.BrowseOptions;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionBrowser;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.service.Router;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * A player's process on a LAN, which can take over as the host. Given a number on its input, it plays until the session has that
 * many members and all are heard from, and then reports. It also obeys {@code search} and {@code quit}.
 */
final class LanPlayer {
    private static final Duration TURN = Duration.ofMillis(10);

    private LanPlayer() {}

    /** Takes the player's name, the number of players, their grace in seconds, and for a guest the invite. */
    public static void main(String[] arguments) throws Exception {
        Multiplayer<String> net =
                Tally.named(arguments[0]).standby(Router.onLan()).build();
        Duration grace = Duration.ofSeconds(Integer.parseInt(arguments[2]));
        Session<String> session = arguments.length > 3
                ? net.join(Invite.parse(arguments[3]))
                : net.host(Router.onLan(), Tally.GAME.grace(grace));
        Tally player = new Tally(session, Integer.parseInt(arguments[1]));
        System.out.println("invite " + session.invite().orElseThrow());

        BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        while (true) {
            player.takeTurn();
            Thread.sleep(TURN.toMillis());
            String command = commands.ready() ? commands.readLine() : "";
            switch (command) {
                case "" -> {}
                case "search" -> search(net, player);
                case "quit" -> {
                    session.close();
                    return;
                }
                default -> report(player, Integer.parseInt(command));
            }
        }
    }

    private static void report(Tally player, int members) {
        Session<String> session = player.session;
        play(player, members + " members", () -> session.members().size() == members);
        play(player, "everyone's messages", player.hears(10));
        Member host =
                session.members().stream().filter(Member::runsRouter).findAny().orElseThrow();
        System.out.println("pause " + player.takeLongestPause());
        System.out.printf(
                "state %s %s, owned by %s, with %s%n",
                host.name(), session.invite().orElseThrow().code(), session.owner(), session.members());
    }

    /** On a busy machine a search can end before its answers come, so an empty one is repeated. */
    private static void search(Multiplayer<String> net, Tally player) {
        List<SessionListing> found = List.of();
        while (found.isEmpty()) {
            try (SessionBrowser browser = net.browse(BrowseOptions.lan().timeout(Duration.ofMillis(500)))) {
                play(player, "the search", () -> browser.finished().isDone());
                browser.poll(row -> {});
                found = browser.sessions();
            }
        }
        System.out.println("found "
                + found.stream().map(listing -> listing.router().host()).toList());
    }

    private static void play(Tally player, String what, BooleanSupplier done) {
        Tally.play(List.of(player), TURN, what, done);
    }
}
