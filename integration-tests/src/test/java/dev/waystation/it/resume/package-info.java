/** Real clients whose links are cut, moved and flooded. */
@NullMarked
package dev.waystation.it.resume;

import org.jspecify.annotations.NullMarked;
