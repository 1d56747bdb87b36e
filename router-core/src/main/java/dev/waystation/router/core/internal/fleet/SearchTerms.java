package dev.waystation.router.core.internal.fleet;

import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.Sha256;
import dev.waystation.protocol.internal.crypto.Token;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.LobbyRequest.QuickMatch;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.router.core.internal.port.Directory;
import dev.waystation.router.core.internal.port.Epoch;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RouterSession;
import dev.waystation.router.core.internal.session.SessionSettings;
import java.util.Set;
import java.util.TreeSet;

/**
 * The terms by which a directory finds sessions. Routers of different versions share a directory, so a term may be added but
 * never changed.
 */
final class SearchTerms {
    private static final WireString ANY_BUILD = WireString.cut("", 0);

    private SearchTerms() {}

    static Set<String> of(RouterSession session) {
        SessionSettings settings = session.settings;
        Set<String> terms = new TreeSet<>();
        terms.add(code(settings.code()));
        Epoch epoch = session.epoch();
        if (epoch != null) {
            epoch.ids().all().forEach(id -> terms.add(recovery(id)));
            if (isHeld(session)) {
                session.knownRecoveryIds().forEach(id -> terms.add(held(id)));
            }
        }
        if (!settings.unlisted()) {
            terms.add(id(session.id));
        }
        if (session.isOffered()) {
            terms.add(offered(ANY_BUILD));
            terms.add(offered(settings.build()));
            terms.addAll(properties(ANY_BUILD, session.properties()));
            terms.addAll(properties(settings.build(), session.properties()));
            if (!settings.isProtected() && session.isAttended()) {
                terms.add(match(settings.build()));
                terms.add(match(settings.build(), settings.seats()));
            }
        }
        return terms;
    }

    static String code(InviteCode code) {
        return "code " + code.text();
    }

    static String id(int session) {
        return "id " + session;
    }

    /** The one to watch: every member has the current id, so no successor can start without raising its fence. */
    static Directory.Fence fence(Epoch epoch) {
        return new Directory.Fence(recovery(epoch.ids().current()), epoch.number());
    }

    static String recovery(Token id) {
        return "recovery " + Sha256.hexOf(id.toBytes());
    }

    static String held(Token id) {
        return "held " + recovery(id);
    }

    /** Whether half of its players are connected, so that no majority can have lost this router. */
    static boolean isHeld(RouterSession session) {
        int lead = 0;
        for (Player member : session.members()) {
            if (!member.isSpectator()) {
                lead += member.link().isServed() ? 1 : -1;
            }
        }
        return lead >= 0;
    }

    /** An empty build stands for any. */
    static Set<String> toList(WireString build, PropertySet wanted) {
        return wanted.isEmpty() ? Set.of(offered(build)) : properties(build, wanted);
    }

    /** In the same order for the same request. */
    static Set<String> toMatch(QuickMatch request) {
        SessionConfig wanted = request.config();
        Set<String> terms = properties(wanted.build(), PropertySet.EMPTY.with(wanted.properties()));
        terms.add(request.sameSeats() ? match(wanted.build(), wanted.seats()) : match(wanted.build()));
        return terms;
    }

    private static String offered(WireString build) {
        return "offered " + build.text();
    }

    private static String match(WireString build) {
        return "match " + build.text();
    }

    private static String match(WireString build, int seats) {
        return "seats " + seats + " " + build.text();
    }

    /** Each is tied to the build, so that a search for one game never wades through the sessions of another. */
    private static Set<String> properties(WireString build, PropertySet properties) {
        Set<String> terms = new TreeSet<>();
        String prefix = "property " + sized(build.text());
        properties.toMap().forEach((key, value) -> terms.add(prefix + sized(key) + value));
        return terms;
    }

    private static String sized(String text) {
        return text.length() + " " + text;
    }
}
