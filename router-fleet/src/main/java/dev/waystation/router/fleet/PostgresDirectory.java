package dev.waystation.router.fleet;

import dev.waystation.router.core.FleetDirectory;
import dev.waystation.router.fleet.internal.Database;
import dev.waystation.router.fleet.internal.DatabaseDirectory;
import java.util.List;

/**
 * Opens a fleet's directory in a PostgreSQL schema. Safe from any thread.
 *
 * <p>The directory works on daemon threads of its own. It throws nothing for what becomes of the database: a wrong password,
 * an outage or tables of a newer version are each a warning through SLF4J, and it tries again every second.
 *
 * <pre>{@code
 * try (FleetDirectory directory = PostgresDirectory.open(url, List.of("eu1.example.org:47800"));
 *         Router router = Router.onLan().discovery(false).directory(directory).start()) {
 *     router.awaitStop();
 * }
 * }</pre>
 */
public final class PostgresDirectory {
    private static final int MAX_ADDRESSES = 8;

    private PostgresDirectory() {}

    /**
     * Makes the directory for one router, without waiting for the database.
     *
     * @param jdbcUrl a {@code jdbc:postgresql:} or {@code postgres:} URL. Its password and parameters are never logged or shown in an error
     * @param publicAddresses where players reach that router and no other, as the client's {@code RouterAddress} writes them
     * @throws IllegalArgumentException as {@link #check} does
     */
    public static FleetDirectory open(String jdbcUrl, List<String> publicAddresses) {
        check(jdbcUrl, publicAddresses);
        return new DatabaseDirectory(jdbcUrl, publicAddresses);
    }

    /**
     * Checks the settings, and connects to nothing.
     *
     * @throws IllegalArgumentException if the URL is malformed, or there are not 1 to 8 addresses of 1 to 255 ASCII characters
     */
    public static void check(String jdbcUrl, List<String> publicAddresses) {
        Database.checkUrl(jdbcUrl);
        if (publicAddresses.isEmpty() || publicAddresses.size() > MAX_ADDRESSES) {
            throw new IllegalArgumentException("a router has %s public addresses; give it 1 to %s"
                    .formatted(publicAddresses.size(), MAX_ADDRESSES));
        }
        if (!publicAddresses.stream().allMatch(address -> address.matches("[!-~]{1,255}"))) {
            throw new IllegalArgumentException("a public address must have 1 to 255 ASCII characters, and no space");
        }
    }
}
