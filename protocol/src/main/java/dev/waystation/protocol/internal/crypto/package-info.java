/**
 * Secrets and what proves them: tokens, access keys, invite codes, claims to a code, and the project's one SHA-256,
 * Ed25519 and PEM. It uses {@code frame}.
 */
@NullMarked
package dev.waystation.protocol.internal.crypto;

import org.jspecify.annotations.NullMarked;
