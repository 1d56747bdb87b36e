package dev.waystation.relay.transport.internal.hub;

import dev.waystation.protocol.Printable;
import dev.waystation.relay.hub.Hub;
import dev.waystation.relay.transport.BackupSchedule;
import dev.waystation.relay.transport.HostOrder;
import dev.waystation.relay.transport.WorldPolicy;
import dev.waystation.relay.transport.WorldStorage;
import dev.waystation.relay.transport.internal.policy.PolicyFormat;
import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries out the host's orders, on a running world or a stopped one. Each may safely be run twice. One thread at a time. */
public final class OrderRunner {
    private final Hub hub;
    private final WorldStorage storage;
    private final @Nullable PlayerRegistry players;
    private final Consumer<String> log;

    /** Carried out, and not yet deleted because storage is failing. */
    private final Set<Long> done = new HashSet<>();

    private volatile WorldPolicy policy;

    /** There are no players in a world on which no hub runs. */
    public OrderRunner(Hub hub, WorldStorage storage, @Nullable PlayerRegistry players, Consumer<String> log)
            throws IOException {
        this.hub = hub;
        this.storage = storage;
        this.players = players;
        this.log = log;
        this.policy = PolicyFormat.read(storage.settings());
        if (players != null) {
            players.enforce(policy);
        }
    }

    WorldPolicy policy() {
        return policy;
    }

    void poll() {
        try {
            runWaiting();
        } catch (IOException e) {
            // The storage has logged any write that failed, and the order waits for the next round.
        }
    }

    public void runWaiting() throws IOException {
        Map<Long, HostOrder> waiting = new TreeMap<>(storage.orders());
        done.retainAll(waiting.keySet());
        for (Map.Entry<Long, HostOrder> order : waiting.entrySet()) {
            if (players == null && order.getValue().kind() == HostOrder.Kind.ANNOUNCE) {
                continue;
            }
            if (!done.contains(order.getKey())) {
                try {
                    run(order.getValue());
                } catch (IllegalArgumentException e) {
                    log.accept("an order was dropped: " + e.getMessage());
                }
                done.add(order.getKey());
            }
            storage.deleteOrder(order.getKey());
        }
    }

    void run(HostOrder order) throws IOException {
        String argument = order.argument();
        WorldPolicy next = policyAfter(order);
        if (!next.equals(policy)) {
            storage.putSettings(PolicyFormat.write(next));
            policy = next;
        }
        switch (order.kind()) {
            case RESET -> hub.reset(argument);
            case FORGET -> {
                hub.remove(argument);
                storage.deletePlayer(argument);
            }
            case SET_FRONTIER -> hub.setFrontier(Instant.parse(argument));
            case EXPECT_NEWER_SAVES -> hub.ledger().expectNewerSaves();
            default -> {}
        }
        if (players != null) {
            tell(players, order);
        }
        log.accept(("order: " + order.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ') + " "
                        + Printable.escape(argument))
                .strip());
    }

    private WorldPolicy policyAfter(HostOrder order) {
        Set<String> banned = new HashSet<>(policy.banned());
        Set<String> allowed = new HashSet<>(policy.allowed());
        boolean allowListOnly = policy.allowListOnly();
        BackupSchedule backups = policy.backups();
        switch (order.kind()) {
            case BAN -> banned.add(order.argument());
            case UNBAN -> banned.remove(order.argument());
            case ALLOW -> allowed.add(order.argument());
            case DISALLOW -> allowed.remove(order.argument());
            case ALLOW_LIST_ONLY -> allowListOnly = Boolean.parseBoolean(order.argument());
            case SCHEDULE_BACKUPS -> backups = PolicyFormat.readSchedule(order.argument());
            default -> {}
        }
        return new WorldPolicy(banned, allowed, allowListOnly, backups);
    }

    private void tell(PlayerRegistry present, HostOrder order) {
        switch (order.kind()) {
            case KICK -> present.disconnect(order.argument(), "The host has removed you from the session.");
            case FORGET -> present.forget(order.argument());
            case ANNOUNCE -> present.announce(order.argument());
            default -> present.enforce(policy);
        }
    }
}
