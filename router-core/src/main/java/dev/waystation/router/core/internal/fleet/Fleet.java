package dev.waystation.router.core.internal.fleet;

import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.message.FleetMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.port.Directory;
import dev.waystation.router.core.internal.session.Player;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import dev.waystation.router.core.internal.session.SessionRequests;

/** This router as one of several. It takes over the requests whose answer may lie on another. */
public record Fleet(Directory directory, Redirector referrals, FleetLists lists) {
    public FleetMessage.Home home() {
        return new FleetMessage.Home(FleetLists.onWire(directory.addresses()));
    }

    /** Returns false, having read nothing, for a request that this router answers alone. */
    public boolean handle(Player player, FrameType kind, FrameHeader header, PayloadReader in)
            throws RequestRefusedException, PayloadException {
        if (!Feature.FLEET.isIn(player.features)) {
            return false;
        }
        int request = header.request();
        switch (kind) {
            case CREATE -> referrals.create(SessionRequests.unseated(player), request, LobbyRequest.Create.read(in));
            case ENTER -> referrals.enter(SessionRequests.unseated(player), request, LobbyRequest.Enter.read(header, in));
            case QUICK_MATCH ->
                referrals.quickMatch(SessionRequests.unseated(player), request, LobbyRequest.QuickMatch.read(in));
            case FIND -> lists.find(player, request, LobbyRequest.Find.read(in));
            default -> {
                return false;
            }
        }
        return true;
    }
}
