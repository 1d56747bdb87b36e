/** The rules of Skirmish: immutable values and pure functions, which give the same result on every peer. */
@NullMarked
package dev.waystation.examples.skirmish.rules;

import org.jspecify.annotations.NullMarked;
