/** The files in {@code deploy} for proxies and certificates, with the real programs. */
@NullMarked
package dev.waystation.it.proxies;

import org.jspecify.annotations.NullMarked;
