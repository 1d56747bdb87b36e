/** Clients that are Netty channels: all those on NIO, and any during its handshakes. It uses {@code layer} and {@code loop}. */
@NullMarked
package dev.waystation.router.service.internal.channel;

import org.jspecify.annotations.NullMarked;
