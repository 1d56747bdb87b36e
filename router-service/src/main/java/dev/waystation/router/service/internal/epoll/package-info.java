/**
 * The fast path on Linux, where a socket sits on Netty's epoll loop with no channel once its handshakes are done. It uses
 * {@code listener}, {@code handshake}, {@code channel}, {@code layer} and {@code loop}.
 */
@NullMarked
package dev.waystation.router.service.internal.epoll;

import org.jspecify.annotations.NullMarked;
