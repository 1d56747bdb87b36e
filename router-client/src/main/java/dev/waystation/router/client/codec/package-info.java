/** Compact codecs that need no reflection and reuse their buffers. Start at {@link dev.waystation.router.client.codec.Codecs}. */
@NullMarked
package dev.waystation.router.client.codec;

import org.jspecify.annotations.NullMarked;
