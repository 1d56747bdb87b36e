/** Byte order, the encoding of text, and the exceptions for what a peer got wrong. It uses no other package. */
@NullMarked
package dev.waystation.protocol.internal.wire;

import org.jspecify.annotations.NullMarked;
