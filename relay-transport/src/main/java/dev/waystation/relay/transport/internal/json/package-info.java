/**
 * The relay's values as JSON, through Jackson, for the wire and for storage. Stored worlds and backups hold these forms, so a
 * field can be added but never changed. It uses no other internal package.
 */
@NullMarked
package dev.waystation.relay.transport.internal.json;

import org.jspecify.annotations.NullMarked;
