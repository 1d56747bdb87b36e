/**
 * A small HTTP server with bounded requests, a table of routes and the token check. It uses Netty and Jackson, and knows
 * nothing of routers.
 */
@NullMarked
package dev.waystation.router.admin.internal.http;

import org.jspecify.annotations.NullMarked;
