/**
 * Puts a router together from the packages below, and starts and stops it. Only the API uses it, and nothing here or below
 * uses the API.
 */
@NullMarked
package dev.waystation.router.service.internal;

import org.jspecify.annotations.NullMarked;
