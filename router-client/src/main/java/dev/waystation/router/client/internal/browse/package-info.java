/**
 * Fetches a router's list of sessions over a {@code link}.
 */
@NullMarked
package dev.waystation.router.client.internal.browse;

import org.jspecify.annotations.NullMarked;
