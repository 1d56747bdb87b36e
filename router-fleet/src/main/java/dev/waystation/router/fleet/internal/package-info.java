/** The directory's tables, its one writer and its searches. It uses the core's directory port, JDBC and HikariCP. */
@NullMarked
package dev.waystation.router.fleet.internal;

import org.jspecify.annotations.NullMarked;
