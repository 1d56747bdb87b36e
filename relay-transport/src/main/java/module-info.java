import org.jspecify.annotations.NullMarked;

/** The relay over a router session, and a hub's storage. */
@NullMarked
module dev.waystation.relay.transport {
    requires static com.google.errorprone.annotations;
    requires static org.jspecify;
    requires transitive dev.waystation.relay;
    requires transitive dev.waystation.router.client;
    requires com.fasterxml.jackson.databind;
    requires dev.waystation.files;
    requires java.sql;

    exports dev.waystation.relay.transport;
    exports dev.waystation.relay.transport.sql;

    opens dev.waystation.relay.transport.internal.json to
            com.fasterxml.jackson.databind;
    opens dev.waystation.relay.transport.internal.wire to
            com.fasterxml.jackson.databind;
    opens dev.waystation.relay.transport.sql to
            com.fasterxml.jackson.databind;
}
