/** The window. It draws scenes and reads keys, and never touches a world. */
@NullMarked
package dev.waystation.examples.orbits.screen;

import org.jspecify.annotations.NullMarked;
