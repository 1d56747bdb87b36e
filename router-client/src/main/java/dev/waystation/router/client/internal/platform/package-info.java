/**
 * The ports through which the client's logic reaches sockets, threads and time. It uses no other internal package.
 */
@NullMarked
package dev.waystation.router.client.internal.platform;

import org.jspecify.annotations.NullMarked;
