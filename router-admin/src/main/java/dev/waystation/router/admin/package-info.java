/**
 * A router's admin port: health, metrics, the status page and an operator's actions. Start at {@link
 * dev.waystation.router.admin.AdminConfig}.
 */
@NullMarked
package dev.waystation.router.admin;

import org.jspecify.annotations.NullMarked;
