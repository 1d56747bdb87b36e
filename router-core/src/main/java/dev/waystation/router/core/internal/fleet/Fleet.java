package dev.waystation.router.core.internal.fleet;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.frame.WireString;
import dev.waystation.protocol.internal.message.FleetMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.connection.LoopState;
import dev.waystation.router.core.internal.limit.LimitsInForce;
import dev.waystation.router.core.internal.port.Counters;
import dev.waystation.router.core.internal.port.Directory;
import dev.waystation.router.core.internal.session.ControlSender;
import dev.waystation.router.core.internal.session.GuessThrottle;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import dev.waystation.router.core.internal.session.SessionRequests;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** This router as one of several. It takes over the requests whose answer may lie on another. */
public record Fleet(Directory directory, Redirector redirector, FleetLists lists)
        implements SessionRequests.Interceptor {
    /** The parts of the core that a fleet works with. */
    public record Core(
            WireString routerId,
            LimitsInForce limits,
            LoopState loop,
            RandomGenerator random,
            GuessThrottle throttle,
            SessionRequests sessions,
            ControlSender control,
            Counters counters) {}

    /** The consumer may be called on any thread, and runs its task on the core's. */
    public static Fleet join(Directory directory, Consumer<Runnable> coreThread, Core core) {
        SessionRequests sessions = core.sessions;
        Advertiser own = new Advertiser(directory, core.routerId, core.limits);
        DirectoryLookups lookups = new DirectoryLookups(directory, coreThread, core.loop, core.control, core.counters);
        Fleet fleet = new Fleet(
                directory,
                new Redirector(directory, own, lookups, core),
                new FleetLists(sessions.registry, lookups, core.control));
        sessions.intercept(fleet);
        sessions.registry.watch(own);
        FleetSuccession succession = new FleetSuccession(directory, own, coreThread, core);
        sessions.journals.useSuccession(succession);
        own.start(sessions.all(), succession);
        return fleet;
    }

    public FleetMessage.Home home() {
        return new FleetMessage.Home(FleetLists.onWire(directory.addresses()));
    }

    @Override
    public boolean handle(Player player, FrameType kind, FrameHeader header, PayloadReader in)
            throws RequestRefusedException, PayloadException {
        if (!Feature.FLEET.isIn(player.features)) {
            return false;
        }
        int request = header.request();
        switch (kind) {
            case CREATE -> redirector.create(SessionRequests.unseated(player), request, LobbyRequest.Create.read(in));
            case ENTER ->
                redirector.enter(SessionRequests.unseated(player), request, LobbyRequest.Enter.read(header, in));
            case QUICK_MATCH ->
                redirector.quickMatch(SessionRequests.unseated(player), request, LobbyRequest.QuickMatch.read(in));
            case FIND -> lists.find(player, request, LobbyRequest.Find.read(in));
            default -> {
                return false;
            }
        }
        return true;
    }
}
