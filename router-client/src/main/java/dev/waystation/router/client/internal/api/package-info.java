/**
 * What stands directly behind the exported types: the queue of events and the outcomes of requests. It uses
 * {@code platform}.
 */
@NullMarked
package dev.waystation.router.client.internal.api;

import org.jspecify.annotations.NullMarked;
