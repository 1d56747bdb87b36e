/**
 * Reads what people type, paste and save. It uses no other internal package.
 */
@NullMarked
package dev.waystation.router.client.internal.text;

import org.jspecify.annotations.NullMarked;
