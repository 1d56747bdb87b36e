package dev.waystation.it.orbits;

import dev.waystation.protocol.relay.Cargo;
import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.DockSnapshot;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.Move;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.RelayLink;
import java.util.Base64;

/** A link that prints each move as it leaves, the hub's verdict on it, and the bytes of each parcel that passes. */
final class TellingLink implements RelayLink {
    private final RelayLink link;
    private Move awaited;

    TellingLink(RelayLink link) {
        this.link = link;
    }

    static String bytesOf(Cargo cargo) {
        return Base64.getEncoder().encodeToString(cargo.craft().toArray());
    }

    @Override
    public String owner() {
        return link.owner();
    }

    @Override
    public void send(PlayerMessage message) {
        if (message instanceof PlayerMessage.Call call
                && call.command() instanceof Command.Commit commit
                && !commit.move().equals(awaited)) {
            awaited = commit.move();
            System.out.println("sends " + awaited.kind()
                    + (awaited.kind() == Move.Kind.RELEASE ? " " + bytesOf(awaited.cargo()) : ""));
        }
        link.send(message);
    }

    @Override
    public HubMessage poll() {
        HubMessage message = link.poll();
        if (message instanceof HubMessage.Answer answer) {
            tell(answer.docks());
        } else if (message instanceof HubMessage.Docks docks) {
            tell(docks);
        }
        return message;
    }

    private void tell(HubMessage.Docks docks) {
        if (awaited != null && docks.lastMove() == awaited.id()) {
            System.out.println((docks.lastMoveAccepted() ? "made " : "took back ") + awaited.kind());
            awaited = null;
        }
        for (DockSnapshot dock : docks.docks()) {
            if (dock.has(DockSnapshot.Flag.PARCEL) && dock.record().hasGuest(owner())) {
                System.out.println("is offered " + bytesOf(dock.cargo(DockSnapshot.Leg.HOME)));
            }
        }
    }

    @Override
    public void close() {
        link.close();
    }
}
