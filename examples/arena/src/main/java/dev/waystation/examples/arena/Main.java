package dev.waystation.examples.arena;

import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.waystation.examples.arena.screen.Window;
import dev.waystation.protocol.Printable;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.service.Router;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Reads the command line, enters a session, and opens the window. */
@Command(
        name = "arena",
        sortOptions = false,
        description = "Gather gems, steal them, and bring them to the ring. With no options, you play against bots.")
public final class Main implements Callable<Integer> {
    private static final List<String> BOTS = List.of("Bolt", "Comet", "Dart", "Echo", "Flint", "Gust", "Halo");
    private static final int USUAL_BOTS = 3;

    private final Deque<Session<?>> sessions = new ConcurrentLinkedDeque<>();

    @Option(names = "--name", paramLabel = "NAME", description = "What the others call you (Player).")
    private String name = "Player";

    @Option(names = "--host", description = "Host a game for the LAN, and print its invite.")
    private boolean host;

    @Option(names = "--router", paramLabel = "ADDRESS", description = "Host it on a router that runs elsewhere.")
    private @Nullable String router;

    @Option(names = "--join", paramLabel = "INVITE", description = "Join a game, even in the middle of a match.")
    private @Nullable String invite;

    @Option(names = "--watch", description = "With --join, be a spectator.")
    private boolean watch;

    @Option(names = "--bots", paramLabel = "N", description = "Bring N bots (3 when alone, else 0).")
    private @Nullable Integer bots;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private @Nullable Invite shownInvite;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).setExpandAtFiles(false).execute(args));
    }

    @Override
    public Integer call() throws InterruptedException {
        try {
            play();
            return CommandLine.ExitCode.OK;
        } catch (IllegalArgumentException e) {
            return fail(e.getMessage() + " (see --help)", CommandLine.ExitCode.USAGE);
        } catch (RouterException e) {
            return fail(String.valueOf(e.getMessage()), CommandLine.ExitCode.SOFTWARE);
        } catch (GdxRuntimeException e) {
            return fail("the window needs a display with OpenGL 2: " + e.getMessage(), CommandLine.ExitCode.SOFTWARE);
        }
    }

    private void play() throws RouterException, InterruptedException {
        boolean hosts = host || router != null;
        int count = bots != null ? bots : hosts || invite != null ? 0 : USUAL_BOTS;
        require(count >= 0 && count <= BOTS.size(), "--bots is " + count + "; use 0 to " + BOTS.size());
        require(!hosts || invite == null, "--join does not go with --host or --router");
        require(!watch || invite != null, "--watch needs --join");
        Runtime.getRuntime().addShutdownHook(new Thread(this::leave));

        Player player = seat(enter(Player.named(name).standby(Router.onLan()).build()));
        SessionListing game = player.session.joined().await();
        List<Player> company = new ArrayList<>();
        List<String> names =
                new ArrayList<>(BOTS.stream().map(bot -> bot + " (bot)").toList());
        player.look().pilots().forEach(pilot -> names.remove(pilot.name()));
        for (String bot : names.subList(0, Math.min(count, names.size()))) {
            company.add(seat(Player.named(bot).build().join(game)));
        }
        showInvite(player.session);
        Window.run(player.session, player::look, (world, controls) -> {
            player.act(world, controls);
            company.forEach(Player::playAsBot);
            showInvite(player.session);
        });
    }

    /** There is a new one whenever the game has moved to another router. */
    private void showInvite(Session<?> session) {
        session.invite().filter(link -> !link.equals(shownInvite)).ifPresent(link -> {
            shownInvite = link;
            System.out.println("Invite: " + link);
        });
    }

    private Session<Netcode.Move> enter(Multiplayer<Netcode.Move> net) {
        if (invite != null) {
            return (watch ? net.asSpectator() : net).join(Invite.parse(invite));
        } else if (router != null) {
            return net.host(RouterAddress.parse(router), Player.options());
        }
        return net.host(host ? Router.onLan() : Router.onLoopback(), Player.options());
    }

    /** However the program ends, its seats are free at once. The bots go first, since the player may take the router along. */
    private void leave() {
        sessions.forEach(Session::close);
    }

    private Player seat(Session<Netcode.Move> session) throws RouterException, InterruptedException {
        sessions.addFirst(session);
        session.joined().await();
        return new Player(session);
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    private static int fail(String words, int status) {
        System.err.println(Printable.escape("arena: " + words));
        return status;
    }
}
