/** A hub's storage in SQLite or PostgreSQL, and its backups. */
@NullMarked
package dev.waystation.relay.transport.sql;

import org.jspecify.annotations.NullMarked;
