/** A long run of joining and leaving. */
@NullMarked
package dev.waystation.it.soak;

import org.jspecify.annotations.NullMarked;
