/**
 * The commands {@code status} and {@code drain}, which ask a running router. They find it through the options of {@code
 * serve}, and use {@code admin}, {@code config} and {@code terminal}.
 */
@NullMarked
package dev.waystation.cli.control;

import org.jspecify.annotations.NullMarked;
