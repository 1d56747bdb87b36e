/** Secrets and what proves them: tokens, access keys, invite codes and claims to a code. It uses {@code frame}. */
@NullMarked
package dev.waystation.protocol.internal.crypto;

import org.jspecify.annotations.NullMarked;
