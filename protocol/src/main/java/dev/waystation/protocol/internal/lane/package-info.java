/** What both ends of the datagram lane have in common: its values, its packets, and when each is sent. */
@NullMarked
package dev.waystation.protocol.internal.lane;

import org.jspecify.annotations.NullMarked;
