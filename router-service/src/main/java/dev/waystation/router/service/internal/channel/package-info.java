/** Clients that are Netty channels: all those on NIO, and those behind TLS or WebSocket. It uses {@code loop}. */
@NullMarked
package dev.waystation.router.service.internal.channel;

import org.jspecify.annotations.NullMarked;
