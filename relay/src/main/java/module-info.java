import org.jspecify.annotations.NullMarked;

/** Reports, ghosts, shared time and docking for worlds in which every player has their own clock. */
@NullMarked
module dev.waystation.relay {
    requires static org.jspecify;
    requires transitive dev.waystation.protocol;

    exports dev.waystation.relay;
    exports dev.waystation.relay.hub;
}
