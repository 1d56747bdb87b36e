/** What TeaVM finds on the class path, and by which it links the client to {@code platform} and {@code jdk}. */
@NullMarked
package dev.waystation.router.client.web.internal.compiler;

import org.jspecify.annotations.NullMarked;
