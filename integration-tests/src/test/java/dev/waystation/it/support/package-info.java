/** A router process, and clients to play on it. */
@NullMarked
package dev.waystation.it.support;

import org.jspecify.annotations.NullMarked;
