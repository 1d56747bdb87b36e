/** The types that the client's API names or gives, and that TeaVM lacks, with only the members that the client calls. */
@NullMarked
package dev.waystation.router.client.web.internal.jdk;

import org.jspecify.annotations.NullMarked;
