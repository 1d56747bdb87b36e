package dev.waystation.cli.client;

import dev.waystation.cli.terminal.Table;
import dev.waystation.cli.terminal.Units;
import dev.waystation.router.client.RouterRow;
import dev.waystation.router.client.SessionListing;
import java.util.ArrayList;
import java.util.List;

/** The result of a search for people: a table of routers, and one of their sessions. */
final class BrowseTables {
    private BrowseTables() {}

    static List<String> of(List<RouterRow> rows) {
        if (rows.isEmpty()) {
            return List.of(
                    "No router found. Start one with `waystation serve --discovery`, or name one with --router.");
        }
        Table routers = new Table("ROUTER", "NAME", "STATUS");
        Table sessions = new Table("SESSION", "HOST", "PLAYERS", "BUILD", "ID", "ROUTER", "PASSWORD", "PROPERTIES");
        for (RouterRow row : rows) {
            if (row instanceof RouterRow.Answered router) {
                int count = router.sessions().size();
                routers.add(
                        row.address().toString(),
                        row.name().isEmpty() ? router.routerId() : row.name(),
                        Units.millis(router.ping()) + ", " + count + " open session" + (count == 1 ? "" : "s"));
                router.sessions().forEach(session -> add(sessions, session));
            } else if (row instanceof RouterRow.Failed router) {
                routers.add(
                        row.address().toString(),
                        row.name().isEmpty() ? "-" : row.name(),
                        Credentials.explain(router.reason()));
            }
        }
        List<String> lines = new ArrayList<>(routers.lines());
        if (!sessions.isEmpty()) {
            lines.add("");
            lines.addAll(sessions.lines());
        }
        return lines;
    }

    private static void add(Table sessions, SessionListing session) {
        sessions.add(
                session.name(),
                session.hostedBy(),
                session.players() + "/" + session.seats(),
                session.build(),
                Integer.toUnsignedString(session.id()),
                session.router().toString(),
                session.hasPassword() ? "yes" : "no",
                Property.describe(session.properties()));
    }
}
