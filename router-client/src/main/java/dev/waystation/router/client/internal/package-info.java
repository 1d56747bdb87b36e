/** The client's ports for sockets, threads and time, and their real adapters. Not an API. */
@NullMarked
package dev.waystation.router.client.internal;

import org.jspecify.annotations.NullMarked;
