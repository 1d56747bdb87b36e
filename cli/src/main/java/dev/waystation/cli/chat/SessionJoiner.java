package dev.waystation.cli.chat;

import static java.util.stream.Collectors.joining;

import dev.waystation.cli.client.Credentials;
import dev.waystation.cli.terminal.Terminal;
import dev.waystation.cli.terminal.UsageException;
import dev.waystation.protocol.Printable;
import dev.waystation.router.client.BrowseOptions;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterAddress;
import dev.waystation.router.client.RouterException;
import dev.waystation.router.client.RouterRow;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.Ticket;
import java.io.Console;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Finds the session that {@code chat} was asked for, and takes a seat in it. */
final class SessionJoiner {
    /** As a code is printed. Typed in any other way, it could as well be a name. */
    private static final Pattern PRINTED_CODE = Pattern.compile("(?i)[0-9A-Z]{4}(-[0-9A-Z]{4}|(-[0-9A-Z]{4}){4})");

    private final ChatOptions options;
    private final Multiplayer<String> net;
    private final Terminal terminal;

    SessionJoiner(ChatOptions options, Multiplayer<String> net, Terminal terminal) {
        this.options = options;
        this.net = net;
        this.terminal = terminal;
    }

    /** Empty if the router no longer holds that seat. */
    Optional<Session<String>> rejoin(Ticket ticket) throws IOException, InterruptedException {
        Session<String> session = net.rejoin(ticket);
        return failsAs(session, Reason.Kind.SEAT_LOST) ? Optional.empty() : Optional.of(awaitJoined(session));
    }

    Session<String> enter() throws IOException, InterruptedException {
        String invite = options.invite != null ? options.invite : options.session;
        if (invite.contains("://")) {
            Invite link = Invite.parse(invite);
            return awaitJoined(withPassword(password -> net.join(link, password)));
        }
        if (options.invite != null) {
            return awaitJoined(byCode(invite, routers()));
        }
        SessionOptions fresh = options.newSession.named(options.session, options.password);
        List<RouterRow.Answered> routers = routers();
        RouterAddress nearest = routers.get(0).address();
        if (options.quick) {
            return awaitJoined(net.quickMatch(nearest, fresh.passesOwnership()));
        }
        return awaitJoined(
                options.creates() ? net.host(nearest, fresh) : byName(routers, () -> net.host(nearest, fresh)));
    }

    private Session<String> byName(List<RouterRow.Answered> routers, Supplier<Session<String>> create)
            throws IOException, InterruptedException {
        String wanted = Printable.quote(options.session);
        List<SessionListing> matches = matches(routers);
        if (matches.size() > 1) {
            throw new UsageException("several sessions are called " + wanted + "; give one of the ids "
                    + matches.stream()
                            .map(match -> Integer.toUnsignedString(match.id()) + " at " + match.router())
                            .collect(joining(", ")));
        }
        if (!matches.isEmpty()) {
            SessionListing match = matches.get(0);
            if (!options.password.isEmpty() && !match.hasPassword()) {
                throw new UsageException(
                        wanted + " is open to all; leave out --password to join it, or --create your own");
            }
            return withPassword(password -> net.join(match, password));
        }
        if (PRINTED_CODE.matcher(options.session).matches()) {
            terminal.err().println("Taking that as an invite code. For a session of that name, add --create.");
            return byCode(options.session, routers);
        }
        if (options.join) {
            throw new IOException("no open session of build " + Printable.quote(options.build) + " is called " + wanted
                    + "; it may be locked or full");
        }
        return create.get();
    }

    /** Tries the routers until one knows the code. */
    private Session<String> byCode(String code, List<RouterRow.Answered> routers) throws InterruptedException {
        Invite invite = Invite.parse(code, routers.get(0).address());
        Session<String> session = withPassword(password -> net.join(invite, password));
        boolean unknown = failsAs(session, Reason.Kind.SESSION_NOT_FOUND) || failsAs(session, Reason.Kind.UNSUPPORTED);
        return unknown && routers.size() > 1 ? byCode(code, routers.subList(1, routers.size())) : session;
    }

    /** Asks for the password if one turns out to be needed, and there is somebody to ask. */
    @SuppressWarnings("SystemConsoleNull") // It is null without a terminal on every long-term release of Java.
    private Session<String> withPassword(Function<String, Session<String>> join) throws InterruptedException {
        Session<String> session = join.apply(options.password);
        if (!options.password.isEmpty() || !failsAs(session, Reason.Kind.WRONG_PASSWORD)) {
            return session;
        }
        Console console = System.console();
        char[] typed = console == null ? null : console.readPassword("Password: ");
        return typed == null ? session : join.apply(new String(typed));
    }

    private Session<String> awaitJoined(Session<String> session) throws IOException, InterruptedException {
        if (options.password.isEmpty() && failsAs(session, Reason.Kind.WRONG_PASSWORD)) {
            throw new IOException(session.closed().await().message() + " (see --password)");
        }
        Credentials.await(session.joined());
        return session;
    }

    private static boolean failsAs(Session<?> session, Reason.Kind kind) throws InterruptedException {
        try {
            session.joined().await();
            return false;
        } catch (RouterException e) {
            return e.reason().kind() == kind;
        }
    }

    /** The nearest first. */
    private List<RouterRow.Answered> routers() throws IOException, InterruptedException {
        List<RouterRow> rows = options.where.search(net, BrowseOptions::allBuilds, terminal.err());
        List<RouterRow.Answered> routers = rows.stream()
                .filter(RouterRow.Answered.class::isInstance)
                .map(RouterRow.Answered.class::cast)
                .sorted(Comparator.comparing(RouterRow.Answered::ping))
                .toList();
        if (routers.isEmpty()) {
            throw new IOException(
                    !rows.isEmpty() && rows.get(0) instanceof RouterRow.Failed failed
                            ? Credentials.explain(failed.reason())
                            : "no router found; start one with `waystation serve --discovery`, or name one with --router");
        }
        return routers;
    }

    /** An id wins over a name, and is tried whatever its build, so that the router says why it does not fit. */
    private List<SessionListing> matches(List<RouterRow.Answered> routers) {
        List<SessionListing> open =
                routers.stream().flatMap(router -> router.sessions().stream()).toList();
        List<SessionListing> byId = open.stream()
                .filter(session -> Integer.toUnsignedString(session.id()).equals(options.session))
                .toList();
        return !byId.isEmpty()
                ? byId
                : open.stream()
                        .filter(session -> session.name().equals(options.session)
                                && session.build().equals(options.build))
                        .toList();
    }
}
