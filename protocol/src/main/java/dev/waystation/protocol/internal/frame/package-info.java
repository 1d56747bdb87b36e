/** Frames: their header, their types, and the fields of a payload. It uses {@code wire} and {@code lz4}. */
@NullMarked
package dev.waystation.protocol.internal.frame;

import org.jspecify.annotations.NullMarked;
