package dev.waystation.examples.orbits.flight;

import dev.waystation.relay.Chip;

/** The relay says what happened; the game chooses the words. */
final class Words {
    private Words() {}

    static String of(Chip chip) {
        String sentence = switch (chip.kind()) {
            case COUPLED -> "You share a clock with %s.";
            case UNCOUPLED -> "You no longer share a clock with %s.";
            case SYNCED -> "You have caught up with %s.";
            case SYNC_ARRIVED -> "%s has caught up with you.";
            case RENDEZVOUS_PROPOSED -> "%s proposes a rendezvous.";
            case RENDEZVOUS_ARRIVED -> "You have reached %s.";
            case RENDEZVOUS_WAYPOINT -> "You will meet %s on a later pass.";
            case RENDEZVOUS_CANCELLED -> "The rendezvous is off.";
            case RENDEZVOUS_DEGRADED -> "You are going to miss %s.";
            case DOCKED -> "Docked with %s.";
            case UNDOCKED -> "Undocked from %s.";
            case TRANSFERRED -> "You and %s have swapped seats.";
            case PARCEL_RETURNED -> "%s released your ship while you were away.";
            case CONTROL_RECLAIMED -> "%s took the controls while you were away.";
            case UNDOCK_REFUSED -> "Your ship could not leave %s.";
            case RELEASE_REFUSED -> "%s could not be released.";
            case TRANSFER_REFUSED -> "The controls could not pass to %s.";
            case LATCHED -> "You have only just left %s.";
            case DOCK_LOST -> "The stack of %s is gone, and your ship with it.";
            case DOCK_DECLINED -> "%s declined to dock.";
            case DOCK_CANCELLED -> "Docking with %s was called off.";
            case HAND_OVER_DELAYED -> "A ship is held up between you and %s.";
            case UNDOCK_OVERDUE -> "%s is keeping your ship.";
            case ANNOUNCEMENT -> "The host says:";
            default -> ""; // The detail says it all, as it will for the kinds that a later relay adds.
        };
        return (sentence.replace("%s", chip.handle()) + " " + chip.detail()).strip();
    }
}
