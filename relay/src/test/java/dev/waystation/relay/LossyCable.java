package dev.waystation.relay;

import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.hub.Hub;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Drops and repeats messages, and delays some until later ones have passed them. */
final class LossyCable extends Cable {
    private final List<PlayerMessage> up = new ArrayList<>();
    private final List<HubMessage> down = new ArrayList<>();
    private final Faults faults;
    private final BiConsumer<RelayLink, PlayerMessage> delivery;

    LossyCable(Hub hub, String owner, Faults faults, BiConsumer<RelayLink, PlayerMessage> delivery) {
        super(hub, owner);
        this.faults = faults;
        this.delivery = delivery;
    }

    @Override
    void plugInto(Hub restarted) {
        up.clear();
        down.clear();
        super.plugInto(restarted);
    }

    @Override
    public void send(PlayerMessage message) {
        if (carries(message, up)) {
            delivery.accept(socket, message);
        }
        if (faults.strikes("player crashed after sending", 0.03)) {
            throw new Faults.PlayerCrash();
        }
    }

    @Override
    public HubMessage poll() {
        if (releasesOneOf(up)) {
            delivery.accept(socket, faults.takeAny(up));
        }
        if (releasesOneOf(down)) {
            return faults.takeAny(down);
        }
        HubMessage message = socket.poll();
        return message != null && carries(message, down) ? message : null;
    }

    private boolean releasesOneOf(List<?> delayed) {
        return !delayed.isEmpty() && (!faults.enabled || faults.random.nextInt(8) == 0);
    }

    private <M> boolean carries(M message, List<M> delayed) {
        if (faults.strikes("message delayed", 0.5)) {
            delayed.add(message);
            return false;
        }
        if (faults.strikes("message repeated", 0.5)) {
            delayed.add(message);
            return true;
        }
        return !faults.strikes("message dropped", 0.7);
    }
}
