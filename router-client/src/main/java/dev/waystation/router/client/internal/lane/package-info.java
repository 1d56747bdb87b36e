/** The client's end of the datagram lane, and the quality of the link. */
@NullMarked
package dev.waystation.router.client.internal.lane;

import org.jspecify.annotations.NullMarked;
