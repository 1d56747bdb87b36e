/** The shortest program that uses Waystation. */
@NullMarked
package dev.waystation.examples;

import org.jspecify.annotations.NullMarked;
