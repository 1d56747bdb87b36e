package dev.waystation.cli.relay;

import dev.waystation.cli.terminal.Terminal;
import dev.waystation.cli.terminal.Units;
import dev.waystation.cli.terminal.UsageException;
import dev.waystation.relay.transport.HostOrder;
import dev.waystation.relay.transport.NetworkHub;
import dev.waystation.relay.transport.sql.SqlStorage;
import dev.waystation.relay.transport.sql.WorldInUseException;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Supplier;
import picocli.CommandLine.ExitCode;

/** Gets an order carried out: by the world's hub if one runs, and otherwise here. */
final class OrderSender {
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private final Terminal terminal;
    private final Supplier<WorldOptions> world;

    OrderSender(Terminal terminal, Supplier<WorldOptions> world) {
        this.terminal = terminal;
        this.world = world;
    }

    /** Reading the world first also keeps a mistyped name from making a new one. */
    WorldReport readWorld() throws IOException {
        return WorldReport.of(world.get().read());
    }

    /** Prints these words once it is done, and then any incident that has come of it. */
    int send(WorldReport before, Supplier<HostOrder> order, String done) throws IOException, InterruptedException {
        HostOrder checked = UsageException.ifRefused(order::get);
        boolean stopped = !before.hubRunning() && runHere(checked);
        if (!stopped && !world.get().send(checked, PATIENCE)) {
            throw new IOException("the hub has not carried out the order after " + Units.time(PATIENCE)
                    + ". The order still waits for it; see the hub's log");
        }
        terminal.out()
                .println(
                        stopped && checked.kind() == HostOrder.Kind.ANNOUNCE
                                ? "No hub is running, so the announcement waits for the next."
                                : done);
        long known = before.incidents().stream()
                .mapToLong(WorldReport.Loss::id)
                .max()
                .orElse(0);
        readWorld().incidents().stream()
                .filter(incident -> incident.id() > known)
                .forEach(incident -> terminal.out().println(incident.message()));
        return ExitCode.OK;
    }

    /** Returns false if a hub has started meanwhile. */
    private boolean runHere(HostOrder order) throws IOException {
        try (SqlStorage storage = world.get().open()) {
            storage.enqueue(order);
            NetworkHub.executeWaitingOrders(storage);
            return true;
        } catch (WorldInUseException e) {
            return false;
        }
    }
}
