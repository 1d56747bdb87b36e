/** The stored form of what a world's host has laid down. */
@NullMarked
package dev.waystation.relay.transport.internal.policy;

import org.jspecify.annotations.NullMarked;
