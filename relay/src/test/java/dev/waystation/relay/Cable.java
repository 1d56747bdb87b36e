package dev.waystation.relay;

import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.hub.Hub;

/** A link that can be plugged into another hub, as a transport reconnects after a restart. */
class Cable implements RelayLink {
    private final String owner;
    RelayLink socket;

    Cable(Hub hub, String owner) {
        this.owner = owner;
        this.socket = hub.connect(owner);
    }

    void plugInto(Hub hub) {
        socket = hub.connect(owner);
    }

    @Override
    public String owner() {
        return owner;
    }

    @Override
    public void send(PlayerMessage message) {
        socket.send(message);
    }

    @Override
    public HubMessage poll() {
        return socket.poll();
    }

    @Override
    public void close() {
        socket.close();
    }
}
