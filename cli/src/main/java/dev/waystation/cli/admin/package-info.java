/** The admin port: health, metrics, the status page and an operator's actions, over HTTP. */
@NullMarked
package dev.waystation.cli.admin;

import org.jspecify.annotations.NullMarked;
