/** The packaged JAR on private networks. */
@NullMarked
package dev.waystation.it.containers;

import org.jspecify.annotations.NullMarked;
