import org.jspecify.annotations.NullMarked;

/** A router's admin port. Start at {@link dev.waystation.router.admin.AdminConfig}. */
@NullMarked
module dev.waystation.router.admin {
    requires static com.google.errorprone.annotations;
    requires static org.jspecify;
    requires transitive dev.waystation.router.service;
    requires com.fasterxml.jackson.core;
    requires io.netty.buffer;
    requires io.netty.codec;
    requires io.netty.codec.http;
    requires io.netty.common;
    requires io.netty.transport;
    requires io.prometheus.metrics.model;
    requires io.prometheus.writer.text;
    requires org.slf4j;

    exports dev.waystation.router.admin;
}
