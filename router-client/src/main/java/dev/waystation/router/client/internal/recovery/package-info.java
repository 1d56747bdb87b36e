/** What a member keeps so that its session can outlive its router, and what it has promised. Nothing here sends anything. */
@NullMarked
package dev.waystation.router.client.internal.recovery;

import org.jspecify.annotations.NullMarked;
