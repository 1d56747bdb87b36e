/** This router as a successor: it gathers the members of a session that has lost its own, and merges what they hold. */
@NullMarked
package dev.waystation.router.core.internal.recovery;

import org.jspecify.annotations.NullMarked;
