/** The {@code waystation} command. It is an application, and offers no API. */
@NullMarked
package dev.waystation.cli;

import org.jspecify.annotations.NullMarked;
