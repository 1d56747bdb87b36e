/**
 * The listening sockets, and NIO as the way to serve them anywhere. It uses {@code handshake}, {@code channel} and
 * {@code loop}.
 */
@NullMarked
package dev.waystation.router.service.internal.listener;

import org.jspecify.annotations.NullMarked;
