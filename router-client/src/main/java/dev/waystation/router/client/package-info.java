/** Hosting, finding and joining sessions. Start at {@link dev.waystation.router.client.Multiplayer}. */
@NullMarked
package dev.waystation.router.client;

import org.jspecify.annotations.NullMarked;
