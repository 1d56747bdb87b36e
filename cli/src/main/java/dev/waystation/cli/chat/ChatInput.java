package dev.waystation.cli.chat;

import dev.waystation.cli.config.TextFile;
import dev.waystation.cli.terminal.Terminal;
import dev.waystation.cli.terminal.Units;
import dev.waystation.protocol.Printable;
import dev.waystation.router.client.Member;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.Session;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Acts on the lines that are typed or piped into a chat, each to its end before the next. */
final class ChatInput {

    private static final String HELP = """
            * /who                 list the members
            * /invite              show the code and the link
            * /ping                show the time to the router and back
            * /my KEY [VALUE]      set or remove a property of your own
            * /set [KEY [VALUE]]   show the session's properties; set or remove one (owner)
            * /kick WHO [REASON]   remove a member, by name or as #id (owner)
            * /ban WHO [REASON]    the same, and keep its address out (owner)
            * /owner WHO           hand the session over (owner)
            * /lock, /unlock       stop or allow joining (owner)
            * /end                 end the session for everyone (owner)
            * /quit                leave; so does Ctrl-D
            * //TEXT               say something that starts with a slash""";

    private final Session<String> session;
    private final Terminal terminal;
    private final Reader in;

    ChatInput(Session<String> session, Terminal terminal) {
        this.session = session;
        this.terminal = terminal;
        this.in = new BufferedReader(terminal.in());
    }

    /** Returns at the end of the input, and then leaves the session unless told to stay. */
    void run(boolean stay) {
        try {
            for (String line = readLine(); line != null; line = readLine()) {
                if (!handle(TextFile.withoutByteOrderMark(line))) {
                    session.leave();
                    return;
                }
            }
        } catch (IOException e) {
            printError("cannot read the input: " + e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            if (!stay) {
                session.leave();
            }
        }
    }

    /** Keeps no more of a line than shows that it is too long. */
    private @Nullable String readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        int next;
        while ((next = in.read()) >= 0 && next != '\n') {
            if (next != '\r' && line.length() <= ChatView.MAX_LINE_CHARS) {
                line.append((char) next);
            }
        }
        return next < 0 && line.isEmpty() ? null : line.toString();
    }

    /** Returns whether to go on. */
    private boolean handle(String line) throws InterruptedException {
        try {
            if (line.length() > ChatView.MAX_LINE_CHARS) {
                printError("a line of over " + ChatView.MAX_LINE_CHARS + " characters was not sent");
            } else if (line.startsWith("//")) {
                return say(line.substring(1));
            } else if (line.startsWith("/")) {
                String[] words = line.strip().split("\\s+", 2);
                return runCommand(words[0].toLowerCase(Locale.ROOT), words.length > 1 ? words[1] : "");
            } else if (!line.isBlank()) {
                return say(line);
            }
        } catch (RouterException | IllegalArgumentException refusal) {
            printError(String.valueOf(refusal.getMessage()));
        }
        return true;
    }

    private boolean say(String text) throws InterruptedException {
        SendResult result;
        while ((result = session.broadcast(text)) == SendResult.QUEUE_FULL) {
            session.awaitSendRoom(Duration.ofDays(1));
        }
        return result.accepted();
    }

    private boolean runCommand(String command, String rest) throws RouterException, InterruptedException {
        switch (command) {
            case "/who" -> terminal.out().println(ChatView.roster(session));
            case "/invite" -> terminal.out().println(ChatView.invitation(session));
            case "/ping" -> showRoundTrip();
            case "/my" -> session.setPlayerProperties(change(rest)).await();
            case "/set" -> {
                if (rest.isEmpty()) {
                    terminal.out().println(ChatView.properties(session));
                } else {
                    session.setProperties(change(rest)).await();
                }
            }
            case "/kick" -> target(command, rest).ask(session::remove);
            case "/ban" -> target(command, rest).ask(session::ban);
            case "/owner" -> target(command, rest).ask((id, unused) -> session.handOver(id));
            case "/lock" -> confirm(session.lock(), "The session is locked.");
            case "/unlock" -> confirm(session.unlock(), "The session is unlocked.");
            case "/end" -> session.end().await();
            case "/help", "/?" -> HELP.lines().forEach(terminal.out()::println);
            case "/quit", "/exit" -> {
                return false;
            }
            default -> printError("there is no command " + command + "; try /help");
        }
        return true;
    }

    private void showRoundTrip() {
        terminal.out()
                .println(session.roundTrip()
                        .map(time -> "* Round trip: " + Units.millis(time))
                        .orElse("* No round trip has been measured yet; orion2re's router gives none."));
    }

    /** Takes {@code KEY VALUE} or {@code KEY=VALUE}. */
    private static Map<String, String> change(String words) {
        String[] parts = words.split("\\s*=\\s*|\\s+", 2);
        return Map.of(parts[0], parts.length > 1 ? parts[1] : "");
    }

    /** A member, and the words that followed its name. What came of a request is shown as an event. */
    private record Target(Member member, String rest) {
        void ask(BiFunction<Integer, String, Request<?>> request) throws RouterException, InterruptedException {
            request.apply(member.id(), rest).await();
        }
    }

    /** A name can have spaces, so the longest one that the words start with is meant. */
    private Target target(String command, String words) {
        List<Member> members = session.members();
        boolean byId = words.matches("(?s)#[0-9]+( .*)?");
        String who = members.stream()
                .map(member -> handleOf(member, byId))
                .filter(handle -> !handle.isEmpty() && (words + " ").startsWith(handle + " "))
                .max(Comparator.comparingInt(String::length))
                .orElse(null);
        List<Member> meant = members.stream()
                .filter(member -> handleOf(member, byId).equals(who))
                .toList();
        if (who == null) {
            throw new IllegalArgumentException(
                    "no such member; use " + command + " NAME or " + command + " #ID, as /who shows them");
        }
        if (meant.size() > 1) {
            throw new IllegalArgumentException(
                    "several members are called " + who + "; use " + command + " #ID, as /who shows it");
        }
        return new Target(meant.get(0), words.substring(who.length()).strip());
    }

    private static String handleOf(Member member, boolean byId) {
        return byId ? "#" + member.id() : member.name();
    }

    private void confirm(Request<?> request, String notice) throws RouterException, InterruptedException {
        request.await();
        terminal.out().println("* " + notice);
    }

    private void printError(String problem) {
        terminal.err().println("! " + Printable.escape(problem));
    }
}
