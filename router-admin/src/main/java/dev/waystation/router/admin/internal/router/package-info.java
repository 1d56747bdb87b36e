/**
 * What is particular to a router: its metrics, reports, actions and page, and the drain and bans behind them. It uses
 * {@code http}, {@code monitoring} and the router's public API.
 */
@NullMarked
package dev.waystation.router.admin.internal.router;

import org.jspecify.annotations.NullMarked;
