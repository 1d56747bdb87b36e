/** Seeded players on a bad network, against a router with small limits, and an audit of what each of them saw. */
@NullMarked
package dev.waystation.router.testkit.simulation;

import org.jspecify.annotations.NullMarked;
