/**
 * The router without sockets, threads, a clock or randomness. Start at {@code RouterCore}, which puts the packages
 * below it together. Not an API.
 */
@NullMarked
package dev.waystation.router.core.internal;

import org.jspecify.annotations.NullMarked;
