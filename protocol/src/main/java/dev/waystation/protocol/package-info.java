/** Types that both the router and the client show to a game. */
@NullMarked
package dev.waystation.protocol;

import org.jspecify.annotations.NullMarked;
