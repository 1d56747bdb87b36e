/**
 * The one budget of pages, and everything that keeps bytes in them. It may use {@code port}.
 */
@NullMarked
package dev.waystation.router.core.internal.memory;

import org.jspecify.annotations.NullMarked;
