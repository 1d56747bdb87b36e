/**
 * Parts that most games would otherwise write themselves. Each is optional, uses only the client's public API, and sends
 * nothing: the game keeps its own messages.
 */
@NullMarked
package dev.waystation.router.client.game;

import org.jspecify.annotations.NullMarked;
