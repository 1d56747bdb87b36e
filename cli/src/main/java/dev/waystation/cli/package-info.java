/**
 * The {@code waystation} command: its entry point, which gathers the commands of the packages below. It is an application,
 * and offers no API.
 */
@NullMarked
package dev.waystation.cli;

import org.jspecify.annotations.NullMarked;
