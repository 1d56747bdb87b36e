/**
 * A link to a router, across all its sockets: the handshake, flow control, requests, redirects and reconnecting. It owns no
 * socket, thread or clock, and uses {@code api} and {@code platform}.
 */
@NullMarked
package dev.waystation.router.client.internal.link;

import org.jspecify.annotations.NullMarked;
