package dev.waystation.cli;

import static java.util.stream.Collectors.joining;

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
final class ChatEntrance {
    /** As a code is printed. Typed in any other way, it could as well be a name. */
    private static final Pattern PRINTED_CODE = Pattern.compile("(?i)[0-9A-Z]{4}(-[0-9A-Z]{4}|(-[0-9A-Z]{4}){4})");

    private final ChatCommand asked;
    private final Multiplayer<String> net;
    private final Terminal terminal;

    ChatEntrance(ChatCommand asked, Multiplayer<String> net, Terminal terminal) {
        this.asked = asked;
        this.net = net;
        this.terminal = terminal;
    }

    /** Empty if the router no longer holds that seat. */
    Optional<Session<String>> rejoin(Ticket ticket) throws IOException, InterruptedException {
        Session<String> session = net.rejoin(ticket);
        return failsAs(session, Reason.Kind.SEAT_LOST) ? Optional.empty() : Optional.of(seated(session));
    }

    Session<String> enter() throws IOException, InterruptedException {
        String invite = asked.invite != null ? asked.invite : asked.wanted;
        if (invite.contains("://")) {
            Invite link = Invite.parse(invite);
            return seated(withPassword(password -> net.join(link, password)));
        }
        if (asked.invite != null) {
            return seated(byCode(invite, routers()));
        }
        SessionOptions fresh = asked.fresh.named(asked.wanted, asked.password);
        List<RouterRow.Answered> routers = routers();
        RouterAddress nearest = routers.get(0).address();
        if (asked.quick) {
            return seated(net.quickMatch(nearest, fresh.passesOwnership()));
        }
        return seated(asked.creates() ? net.host(nearest, fresh) : byName(routers, () -> net.host(nearest, fresh)));
    }

    private Session<String> byName(List<RouterRow.Answered> routers, Supplier<Session<String>> create)
            throws IOException, InterruptedException {
        String wanted = Printable.quote(asked.wanted);
        List<SessionListing> matches = matches(routers);
        if (matches.size() > 1) {
            throw new Mistake("several sessions are called " + wanted + "; give one of the ids "
                    + matches.stream()
                            .map(match -> Integer.toUnsignedString(match.id()) + " at " + match.router())
                            .collect(joining(", ")));
        }
        if (!matches.isEmpty()) {
            SessionListing match = matches.get(0);
            if (!asked.password.isEmpty() && !match.hasPassword()) {
                throw new Mistake(wanted + " is open to all; leave out --password to join it, or --create your own");
            }
            return withPassword(password -> net.join(match, password));
        }
        if (PRINTED_CODE.matcher(asked.wanted).matches()) {
            terminal.err().println("Taking that as an invite code. For a session of that name, add --create.");
            return byCode(asked.wanted, routers);
        }
        if (asked.join) {
            throw new IOException("no open session of build " + Printable.quote(asked.build) + " is called " + wanted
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
        Session<String> session = join.apply(asked.password);
        if (!asked.password.isEmpty() || !failsAs(session, Reason.Kind.WRONG_PASSWORD)) {
            return session;
        }
        Console console = System.console();
        char[] typed = console == null ? null : console.readPassword("Password: ");
        return typed == null ? session : join.apply(new String(typed));
    }

    private Session<String> seated(Session<String> session) throws IOException, InterruptedException {
        if (asked.password.isEmpty() && failsAs(session, Reason.Kind.WRONG_PASSWORD)) {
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
        List<RouterRow> rows = asked.where.search(net, BrowseOptions::allBuilds, terminal.err());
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
                .filter(session -> Integer.toUnsignedString(session.id()).equals(asked.wanted))
                .toList();
        return !byId.isEmpty()
                ? byId
                : open.stream()
                        .filter(session -> session.name().equals(asked.wanted)
                                && session.build().equals(asked.build))
                        .toList();
    }
}
