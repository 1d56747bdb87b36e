/** Several routers on one PostgreSQL. */
@NullMarked
package dev.waystation.it.fleet;

import org.jspecify.annotations.NullMarked;
