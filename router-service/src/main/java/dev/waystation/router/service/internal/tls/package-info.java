/**
 * TLS: reading, making and renewing the certificate, the handshake, and the layer that encrypts, on BoringSSL or the JDK. It uses
 * {@code channel}, {@code layer} and {@code loop}.
 */
@NullMarked
package dev.waystation.router.service.internal.tls;

import org.jspecify.annotations.NullMarked;
