/**
 * What the core and the program that drives it give each other: sockets, memory, a log and a directory, and the values
 * that pass through them. It uses no other internal package of the core.
 */
@NullMarked
package dev.waystation.router.core.internal.port;

import org.jspecify.annotations.NullMarked;
