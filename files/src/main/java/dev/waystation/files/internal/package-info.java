/** The one way in which Waystation's servers and its command write a private file, and read a database's URL. It uses only the JDK. */
@NullMarked
package dev.waystation.files.internal;

import org.jspecify.annotations.NullMarked;
