/** TLS: reading, making and renewing the certificate, and the layer that encrypts. It uses {@code channel} and {@code loop}. */
@NullMarked
package dev.waystation.router.service.internal.tls;

import org.jspecify.annotations.NullMarked;
