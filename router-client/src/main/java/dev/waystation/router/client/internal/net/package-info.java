/**
 * The real sockets and threads behind the ports of {@code platform}: dialling, TLS, WebSocket and the search of a LAN.
 */
@NullMarked
package dev.waystation.router.client.internal.net;

import org.jspecify.annotations.NullMarked;
