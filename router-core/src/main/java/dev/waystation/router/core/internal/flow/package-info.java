/**
 * What keeps senders, readers and the memory in balance: credit, holding senders back, rates, and removing a reader that
 * is too slow. It may use {@code connection} and what that uses.
 */
@NullMarked
package dev.waystation.router.core.internal.flow;

import org.jspecify.annotations.NullMarked;
