/** The router without sockets, threads, a clock or randomness. Start at {@code RouterCore}. Not an API. */
@NullMarked
package dev.waystation.router.core.internal;

import org.jspecify.annotations.NullMarked;
