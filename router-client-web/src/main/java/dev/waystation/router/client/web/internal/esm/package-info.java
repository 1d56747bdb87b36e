/** The ES module. {@code waystation.d.ts} declares and documents what it exports. It uses the client's API and {@code platform}. */
@NullMarked
package dev.waystation.router.client.web.internal.esm;

import org.jspecify.annotations.NullMarked;
