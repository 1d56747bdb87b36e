/** Files that hold a key: identities, worlds and backups. */
@NullMarked
package dev.waystation.relay.transport.files;

import org.jspecify.annotations.NullMarked;
