/**
 * The two protocols, as far as mapping a port takes them. Every call blocks, for a few seconds at most. They are on the JDK
 * alone: jUPnP, the one library that is kept up, has no NAT-PMP, and would bring Jetty into a game for three HTTP requests.
 */
@NullMarked
package dev.waystation.router.portmap.internal;

import org.jspecify.annotations.NullMarked;
