/** What both ends of a resumable link count: positions, credit and heartbeats. It uses {@code frame}. */
@NullMarked
package dev.waystation.protocol.internal.link;

import org.jspecify.annotations.NullMarked;
