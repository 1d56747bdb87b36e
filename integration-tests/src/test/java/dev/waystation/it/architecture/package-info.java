/** What each module may use. */
@NullMarked
package dev.waystation.it.architecture;

import org.jspecify.annotations.NullMarked;
