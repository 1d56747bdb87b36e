/**
 * A seat in a session, on top of a {@code link}: joining, the members, and messages in both directions.
 */
@NullMarked
package dev.waystation.router.client.internal.session;

import org.jspecify.annotations.NullMarked;
