import org.jspecify.annotations.NullMarked;

/** The wire protocol, and the few types that the router and the client have in common. */
@NullMarked
module dev.waystation.protocol {
    requires static org.jspecify;
    // Optional, because jlink cannot link an automatic module. Without it, messages are sent uncompressed.
    requires static org.lz4.java;

    exports dev.waystation.protocol;
    exports dev.waystation.protocol.relay;
    exports dev.waystation.protocol.internal.crypto to
            dev.waystation.relay.transport,
            dev.waystation.router.client,
            dev.waystation.router.core,
            dev.waystation.router.service,
            dev.waystation.router.testkit;
    exports dev.waystation.protocol.internal.frame to
            dev.waystation.router.client,
            dev.waystation.router.core,
            dev.waystation.router.service,
            dev.waystation.router.testkit;
    exports dev.waystation.protocol.internal.lane to
            dev.waystation.router.client,
            dev.waystation.router.core,
            dev.waystation.router.service,
            dev.waystation.router.testkit;
    exports dev.waystation.protocol.internal.link to
            dev.waystation.router.client,
            dev.waystation.router.core,
            dev.waystation.router.service,
            dev.waystation.router.testkit;
    exports dev.waystation.protocol.internal.lz4 to
            dev.waystation.router.client,
            dev.waystation.router.core,
            dev.waystation.router.service,
            dev.waystation.router.testkit;
    exports dev.waystation.protocol.internal.message to
            dev.waystation.router.client,
            dev.waystation.router.core,
            dev.waystation.router.service,
            dev.waystation.router.testkit;
    exports dev.waystation.protocol.internal.recovery to
            dev.waystation.router.client,
            dev.waystation.router.core,
            dev.waystation.router.testkit;
    exports dev.waystation.protocol.internal.time to
            dev.waystation.relay.transport,
            dev.waystation.router.client,
            dev.waystation.router.core,
            dev.waystation.router.service,
            dev.waystation.router.testkit;
    exports dev.waystation.protocol.internal.websocket to
            dev.waystation.router.client,
            dev.waystation.router.core,
            dev.waystation.router.service,
            dev.waystation.router.testkit;
    exports dev.waystation.protocol.internal.wire to
            dev.waystation.router.client,
            dev.waystation.router.core,
            dev.waystation.router.service,
            dev.waystation.router.testkit;
}
