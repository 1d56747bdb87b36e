/** Hosting from home: asks the gateway, by NAT-PMP or UPnP, to let friends on the internet reach a router. */
@NullMarked
package dev.waystation.router.portmap;

import org.jspecify.annotations.NullMarked;
