/** The directory that several routers share, on PostgreSQL. */
@NullMarked
package dev.waystation.router.fleet;

import org.jspecify.annotations.NullMarked;
