package dev.waystation.relay.transport.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.relay.transport.BackupSchedule;
import dev.waystation.relay.transport.HostOrder;
import dev.waystation.relay.transport.WorldPolicy;
import dev.waystation.relay.transport.internal.json.Json;
import dev.waystation.relay.transport.internal.policy.PolicyFormat;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A host's orders, and what they leave in the settings, as version 2 of a world holds them. These samples must always open. */
class StoredOrdersTest {
    private static final String ADA = "a".repeat(64);
    private static final String BEN = "b".repeat(64);
    private static final BackupSchedule SCHEDULE = new BackupSchedule(Path.of("/my backups"), Duration.ofHours(6), 28);

    @Test
    void everyKindOfWaitingOrderOpens() throws Exception {
        String rows = """
                {"id":1,"order":{"kind":"kick","argument":"%1$s"}}
                {"id":2,"order":{"kind":"ban","argument":"%1$s"}}
                {"id":3,"order":{"kind":"unban","argument":"%1$s"}}
                {"id":4,"order":{"kind":"allow","argument":"%1$s"}}
                {"id":5,"order":{"kind":"disallow","argument":"%1$s"}}
                {"id":6,"order":{"kind":"allow_list_only","argument":"true"}}
                {"id":7,"order":{"kind":"reset","argument":"%1$s"}}
                {"id":8,"order":{"kind":"forget","argument":"%1$s"}}
                {"id":9,"order":{"kind":"announce","argument":"Hello"}}
                {"id":10,"order":{"kind":"set_frontier","argument":"1970-01-01T00:00:00Z"}}
                {"id":11,"order":{"kind":"schedule_backups","argument":"21600 28 /my backups"}}
                {"id":12,"order":{"kind":"expect_newer_saves","argument":""}}
                """.formatted(ADA);

        List<HostOrder> orders = new ArrayList<>();
        for (String row : rows.lines().toList()) {
            orders.add(
                    Json.readFile(row.getBytes(UTF_8), Table.WaitingOrder.class).order());
        }

        assertThat(orders)
                .containsExactly(
                        HostOrder.kick(ADA),
                        HostOrder.ban(ADA),
                        HostOrder.unban(ADA),
                        HostOrder.allow(ADA),
                        HostOrder.disallow(ADA),
                        HostOrder.allowListOnly(true),
                        HostOrder.reset(ADA),
                        HostOrder.forget(ADA),
                        HostOrder.announce("Hello"),
                        HostOrder.setFrontier(Instant.EPOCH),
                        new HostOrder(HostOrder.Kind.SCHEDULE_BACKUPS, "21600 28 /my backups"),
                        new HostOrder(HostOrder.Kind.EXPECT_NEWER_SAVES, ""));
    }

    @Test
    void thePolicyOpens() throws Exception {
        Map<String, String> settings = Map.of(
                "banned",
                ADA,
                "allowed",
                ADA + " " + BEN,
                "allow_list_only",
                "true",
                "backups",
                "21600 28 /my backups");

        assertThat(PolicyFormat.read(settings))
                .isEqualTo(new WorldPolicy(Set.of(ADA), Set.of(ADA, BEN), true, SCHEDULE));
    }
}
