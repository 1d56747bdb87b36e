/** Frames, messages and LZ4 blocks as they are on the wire. Shared by the Waystation modules; not an API. */
@NullMarked
package dev.waystation.protocol.internal;

import org.jspecify.annotations.NullMarked;
