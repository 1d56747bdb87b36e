/** A player's own computer and home network, built from network namespaces. */
@NullMarked
package dev.waystation.it.home;

import org.jspecify.annotations.NullMarked;
