/** Holds the docs to the product. */
@NullMarked
package dev.waystation.it.docs;

import org.jspecify.annotations.NullMarked;
