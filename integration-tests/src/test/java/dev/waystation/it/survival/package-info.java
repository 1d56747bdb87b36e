/** Sessions that outlive their routers, with real processes that are really killed. */
@NullMarked
package dev.waystation.it.survival;

import org.jspecify.annotations.NullMarked;
