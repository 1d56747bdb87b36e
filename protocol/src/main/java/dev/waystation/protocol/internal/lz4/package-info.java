/** LZ4 blocks, and the dictionary that one block leaves for the next. It uses {@code wire}. */
@NullMarked
package dev.waystation.protocol.internal.lz4;

import org.jspecify.annotations.NullMarked;
