/** Questions about the active craft and the ghosts around it. It uses {@code orbit}. */
@NullMarked
package dev.waystation.relay.internal.ghost;

import org.jspecify.annotations.NullMarked;
