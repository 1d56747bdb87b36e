/** The values behind {@code RelaySettings}. It uses {@code orbit}. */
@NullMarked
package dev.waystation.relay.internal.settings;

import org.jspecify.annotations.NullMarked;
