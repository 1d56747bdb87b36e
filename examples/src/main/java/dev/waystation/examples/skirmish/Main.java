package dev.waystation.examples.skirmish;

import dev.waystation.examples.skirmish.Plan.Opening;
import dev.waystation.examples.skirmish.rules.Battle;
import dev.waystation.protocol.Printable;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.game.NetDebugLog;
import dev.waystation.router.service.Router;
import dev.waystation.router.service.RouterConfig;
import dev.waystation.router.service.TlsIdentity;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reads the command line, and runs the game loop on a terminal. */
@Command(
        name = "skirmish",
        sortOptions = false,
        description = "A tank game for two to four players. With no options, it lists the games on the local network.",
        footer = {
            "%nExamples:",
            "  skirmish --name Ada --host           host on the local network",
            "  skirmish --name Ben --join           join the first game found",
            "  skirmish --router example.org:47800  meet on a standalone router",
            "  skirmish --invite waystation://example.org:47800/K7QM-2XWD"
        })
public final class Main implements Callable<Integer> {
    private static final Duration FRAME = Duration.ofMillis(20);
    private static final int EXIT_USAGE = 2;

    @Option(names = "--name", paramLabel = "NAME", description = "What the others call you. Asked for if left out.")
    private String name = "";

    @Option(
            names = "--router",
            paramLabel = "ADDRESS",
            description = "Use this router, not the local network: HOST:PORT, perhaps after tls://, ws:// or wss://.")
    private @Nullable String router;

    @Option(
            names = "--access-key",
            paramLabel = "KEY",
            defaultValue = "${env:WAYSTATION_ACCESS_KEY:-}",
            description = "Of a private router, your own included. Or set WAYSTATION_ACCESS_KEY.")
    private String accessKey = "";

    @Option(names = "--tls", description = "Give your own router a certificate, which your invite link pins.")
    private boolean tls;

    @Option(names = "--avatar", paramLabel = "TEXT", description = "A few characters to show beside your name.")
    private String avatar = "";

    @Option(names = "--host", description = "Host a new game.")
    private boolean host;

    @Option(names = "--join", description = "Join the first open game, waiting for one if need be.")
    private boolean join;

    @Option(names = "--quick", description = "Join any game of your length on the router, or host one.")
    private boolean quick;

    @Option(names = "--rejoin", description = "Take your seat again, after your game was killed or crashed.")
    private boolean rejoin;

    @Option(names = "--resume", description = "Host the rest of your last game.")
    private boolean resume;

    @Mixin
    private DoorOptions door = new DoorOptions();

    @Option(names = "--players", paramLabel = "N", description = "As host, start as soon as N players are there.")
    private @Nullable Integer players;

    @Option(names = "--turns", paramLabel = "N", description = "The length of a new game (${DEFAULT-VALUE}).")
    private int turns = 3 * Battle.TURNS_PER_FIELD;

    @Option(names = "--seed", paramLabel = "N", description = "Make the same worlds each time.")
    private @Nullable Long seed;

    @Option(names = "--bot", description = "Let the AI play one game, then exit. Joins unless told to host.")
    private boolean bot;

    @Option(names = "--pace", paramLabel = "MS", description = "How long that bot thinks per turn (${DEFAULT-VALUE}).")
    private int paceMillis = 500;

    @Option(names = "--folder", paramLabel = "DIR", description = "For saves, skirmish.cfg and logs (~/.skirmish).")
    private Path folder = Path.of(System.getProperty("user.home"), ".skirmish");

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
    public Integer call() throws IOException, InterruptedException {
        Keyboard keyboard = new Keyboard();
        Venue venue;
        Plan plan;
        Multiplayer<Message> net;
        try {
            venue = router == null ? Venue.lan(ownRouter()) : Venue.at(RouterAddress.parse(router));
            plan = plan(keyboard);
            net = venue.standingBy(player(plan)).build();
        } catch (IllegalArgumentException | IOException e) {
            return refuse(e);
        }
        View view = new TerminalView(System.out, Ansi.AUTO.enabled());
        try (NetDebugLog log = NetDebugLog.load(folder.resolve("skirmish.cfg"), folder, view::say)) {
            Skirmish game = new Skirmish(new Context(net, venue, plan, view, new SaveFile(folder, plan.name()), log));
            if (!bot) {
                keyboard.listen();
            }
            while (!game.hasEnded()) {
                String line = keyboard.next(FRAME);
                if (line != null) {
                    game.type(line);
                }
                game.step();
            }
            return game.hasSucceeded() ? 0 : 1;
        }
    }

    private RouterConfig ownRouter() {
        RouterConfig own = accessKey.isBlank() ? Router.onLan() : Router.onLan().accessKey(accessKey.strip());
        return tls ? own.tls(TlsIdentity.selfSigned(folder.resolve("router.pem"))) : own;
    }

    private Multiplayer.Builder<Message> player(Plan plan) {
        if (!Company.fitsAvatar(avatar)) {
            throw new IllegalArgumentException("--avatar has more than " + Company.MAX_AVATAR_CHARS + " characters");
        }
        Multiplayer.Builder<Message> net = Multiplayer.game(Message.BUILD)
                .player(plan.name())
                .playerProperty(Company.AVATAR, avatar)
                .messages(Message.TYPES);
        return accessKey.isBlank() ? net : net.accessKey(accessKey.strip());
    }

    private Opening opening() {
        Map<Opening, Boolean> flags = Map.of(
                Opening.HOST, host,
                Opening.JOIN, join,
                Opening.INVITE, !door.invite.isEmpty(),
                Opening.QUICK, quick,
                Opening.REJOIN, rejoin,
                Opening.RESUME, resume);
        List<Opening> chosen = flags.keySet().stream().filter(flags::get).toList();
        if (chosen.size() > 1) {
            throw new IllegalArgumentException(
                    "use only one of --host, --join, --invite, --quick, --rejoin and --resume");
        }
        return !chosen.isEmpty() ? chosen.get(0) : bot ? Opening.JOIN : Opening.ASK;
    }

    private Plan plan(Keyboard keyboard) throws IOException {
        Opening opening = opening();
        int defaultStart = bot ? Battle.MIN_TANKS : 0;
        int startAt = players == null ? defaultStart : inRange("--players", players, 1, Battle.MAX_TANKS);
        inRange("--turns", turns, 1, Battle.MAX_TURNS);
        Duration pace = Duration.ofMillis(inRange("--pace", paceMillis, 0, 60_000));
        Random seeds = seed == null ? new Random() : new Random(seed);
        String player = chooseName(keyboard);
        return new Plan(
                player,
                opening,
                startAt,
                turns,
                seeds::nextLong,
                bot,
                pace,
                door.toDoor(SaveFile.pathOf(folder, player, ".key")));
    }

    private String chooseName(Keyboard keyboard) throws IOException {
        String chosen = name.isBlank() && !bot ? keyboard.ask("Your name: ") : name.strip();
        return chosen.isEmpty()
                ? (bot ? "Bot-" : "Player-") + ProcessHandle.current().pid()
                : chosen;
    }

    static int inRange(String option, int value, int least, int most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(option + " is " + value + "; use " + least + " to " + most);
        }
        return value;
    }

    private static int refuse(Exception problem) {
        System.err.println(Printable.escape("skirmish: " + problem.getMessage() + " (see --help)"));
        return EXIT_USAGE;
    }
}
