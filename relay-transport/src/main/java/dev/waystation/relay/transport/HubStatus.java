package dev.waystation.relay.transport;

import java.time.Duration;

/**
 * How a running hub is doing. The counts are since it started.
 *
 * @param sessionOpen whether players can reach it through its router
 * @param storageFailing whether its last write failed, so that docks wait
 * @param sinceLastPass how long ago the slower of its two threads last went round; a second or so when all is well
 */
public record HubStatus(
        boolean sessionOpen,
        boolean storageFailing,
        Duration sinceLastPass,
        long reportsReceived,
        long backupsWritten,
        long backupsFailed) {}
