import org.jspecify.annotations.NullMarked;

/** The wire protocol, and the few types that the router and the client have in common. */
@NullMarked
module dev.waystation.protocol {
    requires static org.jspecify;
    requires org.lz4.java;

    exports dev.waystation.protocol;
    exports dev.waystation.protocol.relay;
    exports dev.waystation.protocol.internal to
            dev.waystation.router.client,
            dev.waystation.router.core,
            dev.waystation.router.service,
            dev.waystation.router.testkit;
}
