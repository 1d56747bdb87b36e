/** The WebSocket handshake and framing, for both ends. It uses {@code wire}. */
@NullMarked
package dev.waystation.protocol.internal.websocket;

import org.jspecify.annotations.NullMarked;
