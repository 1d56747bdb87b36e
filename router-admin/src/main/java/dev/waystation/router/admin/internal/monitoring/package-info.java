/**
 * Health, readiness and metrics for any part of a process. It uses {@code http} and Prometheus's writer, and knows nothing
 * of routers.
 */
@NullMarked
package dev.waystation.router.admin.internal.monitoring;

import org.jspecify.annotations.NullMarked;
