/** The control messages of client and router, as sealed records. It uses {@code frame} and {@code crypto}. */
@NullMarked
package dev.waystation.protocol.internal.message;

import org.jspecify.annotations.NullMarked;
