/** Finding a game, from the real client through the real router. */
@NullMarked
package dev.waystation.router.testkit.lobby;

import org.jspecify.annotations.NullMarked;
