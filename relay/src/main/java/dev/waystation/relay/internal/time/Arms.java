package dev.waystation.relay.internal.time;

import dev.waystation.relay.Peer;
import dev.waystation.relay.RendezvousStatus.Arm;
import java.time.Instant;

/** The steps of a player's side of a rendezvous, each of which gives a changed copy. */
final class Arms {
    private Arms() {}

    static Arm at(Arm arm, Instant tau, double distance) {
        return new Arm(arm.target(), tau, distance, arm.initiator(), arm.terminal(), arm.brake());
    }

    static Arm arrived(Arm arm) {
        return new Arm(arm.target(), arm.tau(), arm.distance(), arm.initiator(), true, 0);
    }

    static Arm braking(Arm arm, double rate) {
        return new Arm(arm.target(), arm.tau(), arm.distance(), arm.initiator(), arm.terminal(), rate);
    }

    /** Seats need the terminal phase and exactly one initiator. */
    static boolean seatsWith(Arm arm, Peer partner) {
        return arm.terminal()
                && arm.initiator() != partner.report().rendezvous().initiator();
    }
}
