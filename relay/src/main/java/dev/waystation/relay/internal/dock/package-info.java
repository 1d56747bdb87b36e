/** What a player's world does about each of its docks. It moves craft only through {@code custody}. */
@NullMarked
package dev.waystation.relay.internal.dock;

import org.jspecify.annotations.NullMarked;
