/** What TLS and WebSocket have in common, so that a channel and the epoll path can both run them. */
@NullMarked
package dev.waystation.router.service.internal.layer;

import org.jspecify.annotations.NullMarked;
