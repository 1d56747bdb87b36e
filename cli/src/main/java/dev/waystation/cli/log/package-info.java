/**
 * The log's options, its two formats and its bounded queue, on the JDK's logging. It uses {@code config}.
 */
@NullMarked
package dev.waystation.cli.log;

import org.jspecify.annotations.NullMarked;
