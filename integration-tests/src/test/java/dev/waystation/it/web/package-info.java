/** Pages in a real browser. */
@NullMarked
package dev.waystation.it.web;

import org.jspecify.annotations.NullMarked;
