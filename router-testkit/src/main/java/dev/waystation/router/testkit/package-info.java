/** A network for tests: the real client and the real router, on one thread and in virtual time. */
@NullMarked
package dev.waystation.router.testkit;

import org.jspecify.annotations.NullMarked;
