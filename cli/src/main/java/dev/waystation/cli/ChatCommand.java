package dev.waystation.cli;

import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.Ticket;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
            "  waystation chat Den --unlisted --router play.example",
            "  waystation chat waystation://play.example:47800/K7QM-2XWD",
            "  echo 'Pizza is here' | waystation chat Den --join --router 192.168.1.20"
        })
final class ChatCommand implements Callable<Integer> {
    @Parameters(
            arity = "0..1",
            paramLabel = "SESSION",
            description = "Its name, its id as browse shows it, or an invite link or code. Default: ${DEFAULT-VALUE}.")
    String wanted = "Lobby";

    @Option(names = "--name", order = 1, paramLabel = "NAME", description = "Your name. Default: your login name.")
    String name = System.getProperty("user.name", "Player");

    @Option(names = "--create", order = 2, description = "Create the session, even if one has that name.")
    boolean create;

    @Option(names = "--join", order = 3, description = "Fail if the session is not open, rather than create it.")
    boolean join;

    @Option(
            names = "--quick",
            order = 4,
            description = "Join any session that fits --seats and --property, or create one.")
    boolean quick;

    @Secret
    @Option(names = "--invite", order = 5, paramLabel = "CODE", description = "Join by this code, however it is typed.")
    @Nullable
    String invite;

    @Secret
    @Option(
            names = "--password",
            order = 6,
            paramLabel = "TEXT",
            description = "Of the session to join or create. When joining, a terminal asks for it.")
    String password = "";

    @Option(
            names = "--ticket",
            order = 7,
            paramLabel = "FILE",
            description = "Keep your ticket here, and use it to take your seat back if the last chat was killed.")
    @Nullable
    Path ticket;

    @Option(
            names = "--build",
            order = 8,
            paramLabel = "BUILD",
            description = "Only equal builds share a session. Default: ${DEFAULT-VALUE}.")
    String build = "waystation-chat/1";

    @Option(names = "--stay", order = 9, description = "Keep listening after the input ends.")
    boolean stay;

    @Mixin
    NewSessionOptions fresh = new NewSessionOptions();

    @Mixin
    SearchOptions where = new SearchOptions();

    private final Terminal terminal;

    ChatCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    boolean creates() {
        return create || fresh.needsOwnSession();
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        boolean invited = invite != null || wanted.contains("://");
        if (Stream.of(creates(), join || invited, quick)
                        .filter(chosen -> chosen)
                        .count()
                > 1) {
            throw new Mistake(
                    "choose one way in: --create, --unlisted or --lasting-key; --join or an invite; or --quick");
        }
        Optional<TicketFile> file = Optional.ofNullable(ticket).map(TicketFile::new);
        try (Session<String> session = Mistake.ifRefused(() -> enter(file.flatMap(TicketFile::read)))) {
            if (file.isPresent() && session.ticket().isPresent()) {
                file.get().write(session.ticket().get());
            }
            Reason end = showUntilClosed(session);
            // Otherwise another chat has taken the seat with the same ticket, or still can.
            if (file.isPresent() && end.kind() != Reason.Kind.SEAT_LOST && end.kind() != Reason.Kind.ROUTER_LOST) {
                file.get().delete();
            }
            return switch (end.kind()) {
                case LEFT, SESSION_ENDED -> ExitCode.OK;
                case REMOVED -> throw new IOException("the owner removed you: " + end.message());
                case BANNED -> throw new IOException("the owner banned you: " + end.message());
                default -> throw new IOException(end.message());
            };
        }
    }

    private Session<String> enter(Optional<Ticket> saved) throws IOException, InterruptedException {
        Multiplayer<String> net = where.credentials
                .game(build, terminal)
                .player(name)
                .timeout(where.timeout)
                .messages(Codec.text())
                .build();
        ChatEntrance entrance = new ChatEntrance(this, net, terminal);
        Optional<Session<String>> seat = saved.isPresent() ? entrance.rejoin(saved.get()) : Optional.empty();
        if (saved.isPresent()) {
            terminal.out()
                    .println(
                            seat.isPresent()
                                    ? "* You have your seat back, and may have missed messages."
                                    : "* Your last seat is gone.");
        }
        return seat.isPresent() ? seat.get() : entrance.enter();
    }

    /** Ctrl-C leaves in good order, or the others would see this player as away until the grace ran out. */
    private Reason showUntilClosed(Session<String> session) throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(session::close, "waystation-chat-leave"));
        return new ChatView(session, terminal.out(), () -> startTyping(session)).showUntilClosed();
    }

    /** A daemon, because a read from a terminal cannot be broken off when the session closes. */
    private void startTyping(Session<String> session) {
        Thread typing = new Thread(() -> new ChatInput(session, terminal).run(stay), "waystation-chat-input");
        typing.setDaemon(true);
        typing.start();
    }
}
