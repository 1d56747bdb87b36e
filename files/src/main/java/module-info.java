import org.jspecify.annotations.NullMarked;

/** Private files and database URLs for the router and the relay, which share no other module that may do I/O. It has no API. */
@NullMarked
module dev.waystation.files {
    requires static com.google.errorprone.annotations;
    requires static org.jspecify;

    exports dev.waystation.files.internal to
            dev.waystation.relay.transport,
            dev.waystation.router.fleet,
            dev.waystation.router.jwt,
            dev.waystation.router.service;
}
