/**
 * This router as one of several, for the requests whose answer may lie on another. It may use {@code session} and what
 * that uses.
 */
@NullMarked
package dev.waystation.router.core.internal.fleet;

import org.jspecify.annotations.NullMarked;
