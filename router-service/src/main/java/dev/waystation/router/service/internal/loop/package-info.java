/**
 * What everything on the event loop shares: the driver of the core, the log, and the memory outside the heap. It uses no other
 * package of the service.
 */
@NullMarked
package dev.waystation.router.service.internal.loop;

import org.jspecify.annotations.NullMarked;
