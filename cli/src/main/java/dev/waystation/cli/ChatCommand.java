package dev.waystation.cli;

import static java.util.stream.Collectors.joining;

import dev.waystation.protocol.Printable;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterRow;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.SessionOptions;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "chat",
        description = "Join a session, or create it, and chat there.",
        abbreviateSynopsis = true,
        sortOptions = false,
        footer = {
            "",
            "Type /help in the chat for its commands.",
            "",
            "Examples:",
            "  waystation chat Den --name Ada",
            "  echo 'Pizza is here' | waystation chat Den --join --router 192.168.1.20"
        })
final class ChatCommand implements Callable<Integer> {
    @Parameters(
            arity = "0..1",
            paramLabel = "SESSION",
            description = "Its name, or its id as browse shows it. Default: ${DEFAULT-VALUE}.")
    String wanted = "Lobby";

    @Option(names = "--name", order = 1, paramLabel = "NAME", description = "Your name. Default: your login name.")
    String name = System.getProperty("user.name", "Player");

    @Option(names = "--create", order = 2, description = "Create the session, even if one has that name.")
    boolean create;

    @Option(names = "--join", order = 3, description = "Fail if the session is not open, rather than create it.")
    boolean join;

    @Option(
            names = "--seats",
            order = 4,
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "The size of a new session. Default: ${DEFAULT-VALUE}.")
    int seats = 32;

    @Option(
            names = "--build",
            order = 5,
            paramLabel = "BUILD",
            description = "Only equal builds share a session. Default: ${DEFAULT-VALUE}.")
    String build = "waystation-chat/1";

    @Option(names = "--stay", order = 6, description = "Keep listening after the input ends.")
    boolean stay;

    @Mixin
    SearchOptions where = new SearchOptions();

    private final Terminal terminal;

    ChatCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (create && join) {
            throw new Mistake("--create and --join exclude each other; give one, or neither");
        }
        try (Session<String> session = Mistake.ifRefused(this::enter)) {
            session.joined().await();
            Reason end = new ChatView(session, terminal.out(), () -> startTyping(session)).showUntilClosed();
            return switch (end.kind()) {
                case LEFT, SESSION_ENDED -> ExitCode.OK;
                case REMOVED -> throw new IOException("the owner removed you: " + end.message());
                default -> throw new IOException(end.message());
            };
        }
    }

    private Session<String> enter() throws IOException, InterruptedException {
        Multiplayer<String> net = Multiplayer.game(build)
                .player(name)
                .timeout(where.timeout)
                .messages(Codec.text())
                .build();
        SessionOptions fresh = SessionOptions.named(wanted).seats(seats);
        List<RouterRow.Answered> routers = answered(where.search(net, terminal.err()));
        List<SessionListing> matches = create ? List.of() : matches(routers);
        if (matches.size() > 1) {
            throw new Mistake("several sessions are called " + Printable.quote(wanted) + "; give one of the ids "
                    + matches.stream()
                            .map(match -> Integer.toUnsignedString(match.id()) + " at " + match.router())
                            .collect(joining(", ")));
        }
        if (!matches.isEmpty()) {
            return net.join(matches.get(0));
        }
        if (join) {
            throw new IOException("no open session of build " + Printable.quote(build) + " is called "
                    + Printable.quote(wanted) + "; it may be locked or full");
        }
        return net.host(routers.get(0).address(), fresh);
    }

    /** The nearest first. */
    private static List<RouterRow.Answered> answered(List<RouterRow> rows) throws IOException {
        List<RouterRow.Answered> routers = rows.stream()
                .filter(RouterRow.Answered.class::isInstance)
                .map(RouterRow.Answered.class::cast)
                .sorted(Comparator.comparing(RouterRow.Answered::ping))
                .toList();
        if (routers.isEmpty()) {
            throw new IOException(
                    !rows.isEmpty() && rows.get(0) instanceof RouterRow.Failed failed
                            ? failed.reason().message()
                            : "no router found; start one with `waystation serve --discovery`, or name one with --router");
        }
        return routers;
    }

    /** An id wins over a name, and is tried whatever its build, so that the router says why it does not fit. */
    private List<SessionListing> matches(List<RouterRow.Answered> routers) {
        List<SessionListing> open =
                routers.stream().flatMap(router -> router.sessions().stream()).toList();
        List<SessionListing> byId = open.stream()
                .filter(session -> Integer.toUnsignedString(session.id()).equals(wanted))
                .toList();
        return !byId.isEmpty()
                ? byId
                : open.stream()
                        .filter(session ->
                                session.name().equals(wanted) && session.build().equals(build))
                        .toList();
    }

    /** A daemon, because a read from a terminal cannot be broken off when the session closes. */
    private void startTyping(Session<String> session) {
        Thread typing = new Thread(() -> new ChatInput(session, terminal).run(stay), "waystation-chat-input");
        typing.setDaemon(true);
        typing.start();
    }
}
