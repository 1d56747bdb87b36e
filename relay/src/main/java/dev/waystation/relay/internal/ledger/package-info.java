/** Where a craft changes hands on the hub's side: commands are decided, checked and written. It uses no other internal package. */
@NullMarked
package dev.waystation.relay.internal.ledger;

import org.jspecify.annotations.NullMarked;
