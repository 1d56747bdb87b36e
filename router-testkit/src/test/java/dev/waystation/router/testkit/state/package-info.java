/** Shared maps, the clock, accounts and roles, between the real client and the real router. */
@NullMarked
package dev.waystation.router.testkit.state;

import org.jspecify.annotations.NullMarked;
