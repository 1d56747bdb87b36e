/** What the members of a session that outlives its router keep, and what they hand to its successor. */
@NullMarked
package dev.waystation.protocol.internal.recovery;

import org.jspecify.annotations.NullMarked;
