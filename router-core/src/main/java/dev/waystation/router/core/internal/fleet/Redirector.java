package dev.waystation.router.core.internal.fleet;

import static dev.waystation.protocol.internal.message.ErrorCode.SESSION_NOT_FOUND;

import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.message.FleetMessage.Redirect;
import dev.waystation.protocol.internal.message.LobbyRequest.Create;
import dev.waystation.protocol.internal.message.LobbyRequest.Enter;
import dev.waystation.protocol.internal.message.LobbyRequest.QuickMatch;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.port.Directory;
import dev.waystation.router.core.internal.port.Directory.FleetRouter;
import dev.waystation.router.core.internal.port.Directory.Manner;
import dev.waystation.router.core.internal.port.Directory.Query;
import dev.waystation.router.core.internal.session.ControlSender;
import dev.waystation.router.core.internal.session.CreateHandler;
import dev.waystation.router.core.internal.session.GuessThrottle;
import dev.waystation.router.core.internal.session.JoinHandler;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import dev.waystation.router.core.internal.session.RouterSession;
import dev.waystation.router.core.internal.session.SessionRegistry;
import dev.waystation.router.core.internal.session.SessionRequests;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Decides on which router of a fleet a player takes a seat. What this router has, it serves without asking the directory,
 * and so it does with everything else while the directory is away.
 */
public final class Redirector {
    /** Enough that this router's own stale entries do not hide the others. */
    private static final int CANDIDATES = 8;

    private final Directory directory;
    private final Advertiser own;
    private final DirectoryLookups lookups;
    private final SessionRegistry registry;
    private final CreateHandler creates;
    private final JoinHandler joins;
    private final GuessThrottle throttle;
    private final RandomGenerator random;
    private final ControlSender control;
    private final Counters counters;

    Redirector(Directory directory, Advertiser own, DirectoryLookups lookups, Fleet.Core core) {
        this.directory = directory;
        this.own = own;
        this.lookups = lookups;
        this.registry = core.sessions().registry;
        this.creates = core.sessions().creates;
        this.joins = core.sessions().joins;
        this.throttle = core.throttle();
        this.random = core.random();
        this.control = core.control();
        this.counters = core.counters();
    }

    /** A lasting code stays with the router that has it, where the new session takes the old one's place in one step. */
    void create(Player player, int request, Create create) throws RequestRefusedException {
        boolean heldHere =
                create.claim() != null && registry.byCode(create.claim().code()) != null;
        Optional<FleetRouter> lighter = heldHere
                ? Optional.empty()
                : Placement.forHost(directory.routersWithRoom(), own.players(), own.hasRoom(), random);
        if (lighter.isPresent()) {
            redirect(player, request, lighter.get(), /* last= */ true, /* optional= */ true);
        } else {
            creates.create(player, request, create);
        }
    }

    void enter(Player player, int request, Enter enter) throws RequestRefusedException {
        InviteCode code = enter.code();
        RouterSession local = code == null ? registry.byId(enter.session()) : registry.byCode(code);
        if (local != null) {
            joins.enter(player, request, enter);
            return;
        }
        admitGuess(player, code);
        Set<String> terms = Set.of(code == null ? SearchTerms.id(enter.session()) : SearchTerms.code(code));
        lookups.ask(player, FrameType.ENTER, request, new Query(terms, Manner.EXPECTED, 0, CANDIDATES), found -> {
            SessionRequests.unseated(player);
            admitGuess(player, code); // Again, or guesses that are made all at once would all be answered.
            List<FleetRouter> holders = others(found);
            if (!holders.isEmpty()) {
                redirect(player, request, holders.get(0), /* last= */ true, /* optional= */ false);
            } else if (found.isPresent()) {
                joins.enter(player, request, enter);
            } else {
                if (isGuessable(code)) {
                    throttle.recordMiss(player.address());
                }
                throw new RequestRefusedException(
                        SESSION_NOT_FOUND,
                        "the session is not on this router, and the others cannot be asked now; try again later");
            }
        });
    }

    /** The router that is named looks for itself, so a seat that has been taken since costs only another hop. */
    void quickMatch(Player player, int request, QuickMatch match) throws RequestRefusedException {
        if (fitsHere(player, match)) {
            joins.quickMatch(player, request, match);
            return;
        }
        Set<String> terms = SearchTerms.toMatch(match);
        // A search has a budget, and whatever else it misses, it must find the session that the last player had to
        // make.
        lookups.ask(
                player, FrameType.QUICK_MATCH, request, new Query(terms, Manner.NEWEST_FIRST, 0, CANDIDATES), found -> {
                    SessionRequests.unseated(player);
                    List<FleetRouter> holders = others(found);
                    Optional<FleetRouter> elsewhere = holders.isEmpty()
                            ? Placement.forMatch(directory.routersWithRoom(), terms)
                            : Optional.of(holders.get(holders.size() - 1));
                    if (elsewhere.isEmpty() || fitsHere(player, match)) {
                        joins.quickMatch(player, request, match);
                    } else {
                        redirect(player, request, elsewhere.get(), /* last= */ holders.isEmpty(), /* optional= */ true);
                    }
                });
    }

    private boolean fitsHere(Player player, QuickMatch match) {
        return registry.match(match, player) != null;
    }

    private void admitGuess(Player player, @Nullable InviteCode code) throws RequestRefusedException {
        if (isGuessable(code)) {
            throttle.admit(player.address());
        }
    }

    private void redirect(Player player, int request, FleetRouter router, boolean last, boolean optional) {
        counters.increment(Counter.REDIRECTS);
        control.send(player, request, new Redirect(FleetLists.onWire(router.addresses()), last, optional));
    }

    private static boolean isGuessable(@Nullable InviteCode code) {
        return code != null && !code.isLasting();
    }

    private static List<FleetRouter> others(Optional<Directory.Page> found) {
        return found.stream()
                .flatMap(page -> page.hits().stream())
                .map(Directory.Hit::router)
                .filter(router -> !router.self())
                .toList();
    }
}
