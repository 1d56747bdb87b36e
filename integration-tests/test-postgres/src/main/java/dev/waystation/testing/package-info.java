/** PostgreSQL for this project's tests. */
@NullMarked
package dev.waystation.testing;

import org.jspecify.annotations.NullMarked;
