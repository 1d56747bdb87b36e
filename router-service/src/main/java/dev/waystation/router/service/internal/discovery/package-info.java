/**
 * Being found on the local network: the answers to probes, and the addresses of this machine. It uses no other package of the
 * service.
 */
@NullMarked
package dev.waystation.router.service.internal.discovery;

import org.jspecify.annotations.NullMarked;
