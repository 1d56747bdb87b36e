/** WebSocket: the HTTP request that opens one, and the layer that frames it. It uses {@code channel}. */
@NullMarked
package dev.waystation.router.service.internal.websocket;

import org.jspecify.annotations.NullMarked;
