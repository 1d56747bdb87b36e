/** The client's {@code Platform} on a browser's WebSocket and event loop, and what it has in place of the JDK's text and digests. */
@NullMarked
package dev.waystation.router.client.web.internal.platform;

import org.jspecify.annotations.NullMarked;
