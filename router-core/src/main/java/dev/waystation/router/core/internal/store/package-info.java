/** The shared maps of a session, and the bounds on them. It knows members only by their ids, and may use {@code memory} and {@code limit}. */
@NullMarked
package dev.waystation.router.core.internal.store;

import org.jspecify.annotations.NullMarked;
