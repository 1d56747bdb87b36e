/** The file in which sessions outlast a restart. It uses no other package of the service. */
@NullMarked
package dev.waystation.router.service.internal.state;

import org.jspecify.annotations.NullMarked;
