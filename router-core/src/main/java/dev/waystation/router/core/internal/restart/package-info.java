/**
 * Saving the sessions when the router stops, and restoring them in the next process. It may use {@code session} and
 * what that uses.
 */
@NullMarked
package dev.waystation.router.core.internal.restart;

import org.jspecify.annotations.NullMarked;
