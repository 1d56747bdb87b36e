/** Runs a router, on its own or inside a game. Start at {@link dev.waystation.router.service.Router}. */
@NullMarked
package dev.waystation.router.service;

import org.jspecify.annotations.NullMarked;
