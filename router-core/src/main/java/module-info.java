import org.jspecify.annotations.NullMarked;

/** The router's logic. Its API is what an operator sets and sees; the rest is for the modules that give it sockets and a store. */
@NullMarked
module dev.waystation.router.core {
    requires static org.jspecify;
    requires transitive dev.waystation.protocol;

    exports dev.waystation.router.core;
    exports dev.waystation.router.core.internal to
            dev.waystation.router.service,
            dev.waystation.router.testkit;
    exports dev.waystation.router.core.internal.connection to
            dev.waystation.router.service,
            dev.waystation.router.testkit;
    exports dev.waystation.router.core.internal.port to
            dev.waystation.router.fleet,
            dev.waystation.router.service,
            dev.waystation.router.testkit;
}
