/** What both ends agree on: the login, the payloads and their bounds and costs. It uses {@code json}. */
@NullMarked
package dev.waystation.relay.transport.internal.wire;

import org.jspecify.annotations.NullMarked;
