package dev.waystation.examples.orbits;

import dev.waystation.examples.orbits.flight.Scene;
import dev.waystation.examples.orbits.flight.ScriptedPilot;
import dev.waystation.examples.orbits.screen.Window;
import dev.waystation.protocol.Printable;
import dev.waystation.router.client.Invite;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Reads the command line, and puts the game together. */
@Command(
        name = "orbits",
        sortOptions = false,
        description = "Fly to the other pilots and dock. With no options, you play alone with scripted company.",
        footer = {
            "%nExamples:",
            "  orbits --name Ada --host             host a world, and print its invite",
            "  orbits --name Ben --join 'INVITE'    join it"
        })
public final class Main implements Callable<Integer> {
    private static final List<String> COMPANIONS = List.of("Mira", "Kai", "Lena", "Ilya", "Omar", "Theo");
    private static final int USUAL_COMPANY = 3;
    private static final int MAX_NAME_CHARS = 24;
    private static final int SAVING_SECONDS = 20;
    private static final int EXIT_FAILURE = 1;
    private static final int EXIT_USAGE = 2;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "Who you are. Each name has its own key and saves (Pilot).")
    private String name = "Pilot";

    @Option(names = "--host", description = "Host a world that lasts from one run to the next.")
    private boolean host;

    @Option(names = "--address", paramLabel = "IP", description = "As host, listen only here (everywhere).")
    private @Nullable InetAddress address;

    @Option(names = "--port", paramLabel = "N", description = "As host, listen on this port (the same as last time).")
    private @Nullable Integer port;

    @Option(names = "--join", paramLabel = "INVITE", description = "Join the world of a game or of `waystation relay`.")
    private @Nullable String invite;

    @Option(
            names = "--password",
            paramLabel = "TEXT",
            defaultValue = "${env:ORBITS_PASSWORD:-}",
            description = "The world's password, as host or guest. Also the variable ORBITS_PASSWORD.")
    private String password = "";

    @Option(
            names = "--afresh",
            description = "Begin a new game in place of a save that is lost or refused. The old file is kept.")
    private boolean afresh;

    @Option(names = "--company", paramLabel = "N", description = "Bring N scripted pilots (3 when alone, else 0).")
    private @Nullable Integer company;

    @Option(names = "--bot", description = "Let a script fly your ship, with no window, until Ctrl+C.")
    private boolean bot;

    @Option(names = "--folder", paramLabel = "DIR", description = "For keys, saves and worlds (~/.orbits).")
    private Path folder = Path.of(System.getProperty("user.home"), ".orbits");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((problem, arguments) -> refuse(problem))
                .execute(args));
    }

    @Override
    public Integer call() throws InterruptedException {
        Game game = new Game();
        CompletableFuture<Boolean> saved = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            game.quit();
            saved.completeOnTimeout(false, SAVING_SECONDS, TimeUnit.SECONDS).join();
        }));
        try {
            checkOptions();
            try (Venue venue = venue();
                    game) {
                return play(venue, game).ending().map(Main::fail).orElse(0);
            }
        } catch (IllegalArgumentException e) {
            return refuse(e);
        } catch (FileSystemException e) {
            return fail("cannot use " + e.getMessage() + "; check that --folder is a folder that you can write to");
        } catch (IOException e) {
            return fail(String.valueOf(e.getMessage()));
        } finally {
            saved.complete(true);
        }
    }

    private Venue venue() throws IOException {
        if (host) {
            return Venue.hosted(folder, address, port == null ? 0 : port, password);
        }
        return invite == null ? Venue.alone(folder) : Venue.joined(folder, Invite.parse(invite), password);
    }

    private Scene play(Venue venue, Game game) throws IOException, InterruptedException {
        Path keys = folder.resolve("keys");
        Game.Display display;
        if (bot) {
            display = new Logbook(game::quit);
            game.add(Player.join(venue, keys, name, ScriptedPilot.visitor(), afresh));
        } else {
            Window window = Window.open("Orbits: " + name, venue.invite(), game::quit);
            display = window::show;
            game.add(Player.join(venue, keys, name, window, afresh));
        }
        for (String companion : COMPANIONS.subList(0, companions())) {
            game.add(Player.join(venue, keys, ScriptedPilot.handle(companion), ScriptedPilot.companion(), false));
        }
        if (host) {
            System.out.println("Invite: " + venue.invite());
        }
        return game.run(display);
    }

    private int companions() {
        return company != null ? company : host || invite != null ? 0 : USUAL_COMPANY;
    }

    private void checkOptions() {
        name = name.strip();
        require(
                !name.isEmpty() && name.length() <= MAX_NAME_CHARS,
                "--name needs 1 to " + MAX_NAME_CHARS + " characters");
        require(!host || invite == null, "use only one of --host and --join");
        require(host || (address == null && port == null), "--address and --port need --host");
        require(
                companions() >= 0 && companions() <= COMPANIONS.size(),
                "--company is " + company + "; use 0 to " + COMPANIONS.size());
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    private static int refuse(Exception problem) {
        fail(problem.getMessage() + " (see --help)");
        return EXIT_USAGE;
    }

    private static int fail(String words) {
        System.err.println(Printable.escape("orbits: " + words));
        return EXIT_FAILURE;
    }
}
