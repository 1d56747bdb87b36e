import org.jspecify.annotations.NullMarked;

/** Reports, ghosts, shared time and docking for worlds in which every player has their own clock. */
@NullMarked
@SuppressWarnings("module") // The transport is built after this module.
module dev.waystation.relay {
    requires static com.google.errorprone.annotations;
    requires static org.jspecify;
    requires transitive dev.waystation.protocol;

    exports dev.waystation.relay;
    exports dev.waystation.relay.hub;
    exports dev.waystation.relay.internal.transport to
            dev.waystation.relay.transport;
}
