/** The router as an operator runs it: signals, the admin port and the status page. */
@NullMarked
package dev.waystation.it.operations;

import org.jspecify.annotations.NullMarked;
