/**
 * The fast path on Linux, where a plain socket sits on Netty's epoll loop with no channel. It uses {@code listener},
 * {@code handshake}, {@code channel} and {@code loop}.
 */
@NullMarked
package dev.waystation.router.service.internal.epoll;

import org.jspecify.annotations.NullMarked;
