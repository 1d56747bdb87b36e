/**
 * Takes a new socket through its PROXY header, TLS and WebSocket upgrade, up to its first frame. It uses {@code tls},
 * {@code websocket}, {@code channel} and {@code loop}.
 */
@NullMarked
package dev.waystation.router.service.internal.handshake;

import org.jspecify.annotations.NullMarked;
