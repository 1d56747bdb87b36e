import org.jspecify.annotations.NullMarked;

/** The router on real sockets. Start at {@link dev.waystation.router.service.Router}. */
@NullMarked
module dev.waystation.router.service {
    requires static com.google.errorprone.annotations;
    requires static io.netty.tcnative.classes.openssl;
    requires static org.jspecify;
    requires transitive dev.waystation.router.core;
    requires dev.waystation.files;
    requires io.netty.buffer;
    requires io.netty.codec;
    requires io.netty.codec.haproxy;
    requires io.netty.common;
    requires io.netty.handler;
    requires io.netty.transport;
    requires io.netty.transport.classes.epoll;
    requires io.netty.transport.unix.common;
    requires org.slf4j;

    exports dev.waystation.router.service;
}
