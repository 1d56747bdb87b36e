/** Holds this build to the promises of docs/compatibility.md, by comparing it with each release and playing against it. */
@NullMarked
package dev.waystation.it.compatibility;

import org.jspecify.annotations.NullMarked;
