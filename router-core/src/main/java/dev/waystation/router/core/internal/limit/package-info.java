/**
 * The limits in force, and the arithmetic of rates and quotas. It may use {@code port}.
 */
@NullMarked
package dev.waystation.router.core.internal.limit;

import org.jspecify.annotations.NullMarked;
