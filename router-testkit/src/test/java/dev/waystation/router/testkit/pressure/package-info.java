/** Players who all keep the minimum rate, some of whom send as much as they can, on a router with little memory. */
@NullMarked
package dev.waystation.router.testkit.pressure;

import org.jspecify.annotations.NullMarked;
