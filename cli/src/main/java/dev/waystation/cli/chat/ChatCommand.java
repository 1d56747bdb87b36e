package dev.waystation.cli.chat;

import dev.waystation.cli.terminal.Terminal;
import dev.waystation.cli.terminal.UsageException;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.Ticket;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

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
public final class ChatCommand implements Callable<Integer> {
    @Mixin
    ChatOptions options = new ChatOptions();

    private final Terminal terminal;

    public ChatCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        options.check();
        Optional<TicketFile> file = Optional.ofNullable(options.ticket).map(TicketFile::new);
        try (Session<String> session = UsageException.ifRefused(() -> enter(file.flatMap(TicketFile::read)))) {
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
                case REMOVED ->
                    throw new IOException((end.message().startsWith(ChatView.OPERATOR) ? "" : "the owner removed you: ")
                            + end.message());
                case BANNED -> throw new IOException("the owner banned you: " + end.message());
                default -> throw new IOException(end.message());
            };
        }
    }

    private Session<String> enter(Optional<Ticket> saved) throws IOException, InterruptedException {
        Multiplayer<String> net = options.account
                .applyTo(options.where.credentials.game(options.build, terminal), terminal, options.namesItsRouter())
                .player(options.name)
                .timeout(options.where.timeout)
                .messages(Codec.text())
                .build();
        SessionJoiner joiner = new SessionJoiner(options, net, terminal);
        Optional<Session<String>> seat = saved.isPresent() ? joiner.rejoin(saved.get()) : Optional.empty();
        if (saved.isPresent()) {
            terminal.out()
                    .println(
                            seat.isPresent()
                                    ? "* You have your seat back, and may have missed messages."
                                    : "* Your last seat is gone.");
        }
        return seat.isPresent() ? seat.get() : joiner.enter();
    }

    /** Ctrl-C leaves in good order, or the others would see this player as away until the grace ran out. */
    private Reason showUntilClosed(Session<String> session) throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(session::close, "waystation-chat-leave"));
        return new ChatView(session, terminal.out(), () -> startTyping(session)).showUntilClosed();
    }

    /** A daemon, because a read from a terminal cannot be broken off when the session closes. */
    private void startTyping(Session<String> session) {
        Thread typing = new Thread(() -> new ChatInput(session, terminal).run(options.stay), "waystation-chat-input");
        typing.setDaemon(true);
        typing.start();
    }
}
