/**
 * Players and their sessions: who may create, join and change one, and what the members are told. It may use {@code
 * connection} and what that uses.
 */
@NullMarked
package dev.waystation.router.core.internal.session;

import org.jspecify.annotations.NullMarked;
