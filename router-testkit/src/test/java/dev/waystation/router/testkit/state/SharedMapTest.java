package dev.waystation.router.testkit.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.router.client.Codec;
import dev.waystation.router.client.MessageTooLargeException;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Request;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SharedMap;
import dev.waystation.router.client.Transaction;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SharedMapTest {
    private final Lan lan = new Lan();
    private final Lan.Seat ada = lan.host("ada", Lan.DEN);
    private final Lan.Seat ben = lan.join("ben", ada);

    @Test
    void aWriteShowsOnlyWhenItIsPolledAndSaysWhoMadeIt() throws Exception {
        ben.map("doors").onChange((key, value, by) -> ben.heard.add(by.name() + " set " + key + " to " + value));
        ada.session.broadcast("before");
        assertThat(ada.map("doors").put("north", "open").await()).isTrue();
        ada.session.broadcast("after");
        assertThat(ada.map("doors").get("north")).isEmpty();

        ada.map("doors").remove("south");
        lan.step();

        assertThat(ada.map("doors").get("north")).contains("open");
        assertThat(ben.map("cellar").snapshot()).isEmpty();
        assertThat(ben.heard).containsExactly("ada: before", "ada set north to Optional[open]", "ada: after");
    }

    @Test
    void eachOfAThousandKeysHasOneWinnerAmongEight() {
        List<Lan.Seat> players = new ArrayList<>(List.of(ada, ben));
        while (players.size() < 8) {
            players.add(lan.join("p" + players.size(), ada));
        }
        players.forEach(
                player -> lan.network.machine(player.session.self().name()).jitter(Duration.ofMillis(30)));
        Map<String, List<Request<Boolean>>> tries = new HashMap<>();
        for (int key = 0; key < 1000; key++) {
            String gem = "gem " + key;
            tries.put(
                    gem,
                    players.stream()
                            .map(each -> each.map("gems").putIfAbsent(gem, "" + each.id()))
                            .toList());
            lan.network.run(Duration.ofMillis(2));
        }
        lan.step();

        Map<String, String> winners = ada.map("gems").snapshot();
        assertThat(winners).hasSize(1000);
        assertThat(Set.copyOf(winners.values())).hasSizeGreaterThan(1);
        assertThat(players).allMatch(player -> player.map("gems").snapshot().equals(winners));
        tries.forEach((gem, requests) -> assertThat(
                        requests.stream().map(each -> each.result().orElseThrow()))
                .isEqualTo(players.stream()
                        .map(each -> ("" + each.id()).equals(winners.get(gem)))
                        .toList()));
    }

    @Test
    void aTransactionTakesEffectWholeOrNotAtAll() throws Exception {
        ada.map("floor").put("sword", "rusty");
        lan.step();
        long seen = ben.map("floor").entry("sword").orElseThrow().version();
        ben.map("floor")
                .onChange((key, value, by) ->
                        ben.heard.add("bags: " + ben.map("bags").snapshot()));

        assertThat(pickUp(ada, seen).await()).isTrue();
        assertThat(pickUp(ben, seen).await()).isFalse();
        ada.map("floor").put("sword", "rusty").await();
        assertThat(ben.map("floor").compareAndSet("sword", seen, "mine").await())
                .as("the same value again")
                .isFalse();
        lan.step();

        assertThat(ben.map("bags").snapshot()).containsOnlyKeys("ada");
        assertThat(ben.heard).first().isEqualTo("bags: {ada=sword}");
    }

    @Test
    void anEntryIsItsOwnersAloneUntilTheOwnerLeaves() {
        ben.map("things").putOwned("avatar", "elf", SharedMap.WhenOwnerLeaves.REMOVE);
        ben.map("things").putOwned("cart", "empty", SharedMap.WhenOwnerLeaves.FREE);
        ben.map("things").put("cart", "full");
        lan.step();
        assertThat(ada.map("things").entry("cart").orElseThrow().owner()).contains(ben.session.self());

        Transaction theft =
                ada.session.transaction().put(ada.map("things"), "loot", "1").remove(ada.map("things"), "cart");
        assertThat(lan.failureOf(theft.commit())).isEqualTo(Reason.Kind.NOT_ALLOWED);
        ben.session.leave();
        lan.step();

        assertThat(ada.map("things").snapshot()).isEqualTo(Map.of("cart", "full"));
        assertThat(ada.map("things").entry("cart").orElseThrow().owner()).isEmpty();
    }

    @Test
    void aPlayerJoinsAFullStoreWhileOthersWriteAndMissesNothingAndDelaysNobody() {
        for (int key = 0; key < 16_000; key++) {
            ada.map("world").put("tile " + key, "x".repeat(262));
        }
        lan.run(Duration.ofSeconds(2));
        // At this rate it takes longer than the timeout of a join.
        lan.network.machine("cy").bandwidth(250_000);
        Session<String> cy = lan.as("cy").build().join(ada.invite());
        List<Integer> seen = new ArrayList<>();
        cy.map("score", Codec.text()).onChange((key, value, by) -> seen.add(Integer.valueOf(value.orElseThrow())));
        lan.network.run(Duration.ofMillis(50));

        int written = 0;
        while (!cy.joined().isDone()) {
            Request<Boolean> write = (written % 2 == 0 ? ada : ben).map("score").put("n", "" + written++);
            lan.run(Duration.ofMillis(1));
            assertThat(write.isDone())
                    .as("write %d, a millisecond later", written)
                    .isTrue();
        }
        assertThat(cy.map("world", Codec.text()).snapshot()).hasSize(16_000);
        lan.add(cy);
        lan.run(Duration.ofSeconds(15));

        assertThat(written).isGreaterThan(10_000);
        assertThat(seen).isEqualTo(IntStream.range(0, written).boxed().toList());
        assertThat(lan.router.count(Counter.HELD_BACK)).isZero();
    }

    @Test
    void aWriteBeyondABoundIsRefusedAndClosesNobody() throws Exception {
        Lan small = new Lan(Limits.defaults().with(Limit.STORE_BYTES, 10).with(Limit.STORE_ENTRIES, 2));
        SharedMap<String> map = small.host("ada", Lan.DEN).map("m");
        map.put("a", "12345");
        assertThat(small.failureOf(map.put("b", "123456"))).isEqualTo(Reason.Kind.STORE_FULL);
        map.put("b", "12345");
        assertThat(small.failureOf(map.put("c", ""))).isEqualTo(Reason.Kind.STORE_FULL);

        assertThat(map.put("a", "54321").await()).isTrue();
        assertThatThrownBy(() -> map.put("a", "x".repeat(1 << 20))).isInstanceOf(MessageTooLargeException.class);
        assertThatIllegalArgumentException().isThrownBy(() -> map.get("k".repeat(256)));
    }

    @Test
    void theSessionsOfOneAddressHaveAShareAndAllGiveTheirMemoryBack() {
        Lan small = new Lan(Limits.defaults().with(Limit.MEMORY, 16 << 20));
        List<Lan.Seat> hosts = Stream.of("eve", "eve", "eve", "ada", "ben", "cy")
                .map(name -> small.host(name, Lan.DEN))
                .toList();

        List<Request<Boolean>> writes = new ArrayList<>();
        for (Lan.Seat host : hosts) {
            writes.add(host.map("m").put("k", "x".repeat(500_000)));
            small.step();
        }

        assertThat(writes)
                .extracting(write -> write.result().isPresent())
                .containsExactly(true, true, false, true, true, false);
        hosts.forEach(host -> host.session.leave());
        small.step();
        assertThat(small.router.count(Counter.MEMORY_BYTES)).isZero();
    }

    @Test
    void aValueThatTheCodecCannotReadCountsAsAbsent() {
        ada.session.map("names", Codec.bytes()).put("bad", new byte[] {(byte) 0xFF});
        lan.step();

        assertThat(ben.map("names").get("bad")).isEmpty();
        assertThat(ben.map("names").snapshot()).isEmpty();
    }

    @Test
    void aWriteThatWaitsLongIsNotReportedAsFailed() {
        Lan slow = new Lan(Limits.defaults().with(Limit.MEMBER_MESSAGE_RATE, 1));
        SharedMap<String> map = slow.host("ada", Lan.DEN).map("m");

        List<Request<Boolean>> writes = IntStream.range(0, 20)
                .mapToObj(key -> map.putIfAbsent("" + key, ""))
                .toList();
        slow.run(Duration.ofSeconds(25));

        assertThat(writes).allMatch(write -> write.result().orElse(false));
    }

    @Test
    void writesBeyondTheirLimitFailAndLeaveRoomForOtherRequests() {
        SharedMap<String> map = ada.map("m");
        List<Request<Boolean>> writes =
                Stream.generate(() -> map.put("k", "")).limit(65_537).toList();

        assertThat(writes).filteredOn(Request::isDone).singleElement().isSameAs(writes.get(65_536));
        assertThat(writes.get(65_536).failure().orElseThrow().kind()).isEqualTo(Reason.Kind.QUEUE_FULL);
        assertThat(ada.session.lock().isDone()).isFalse();
    }

    private static Request<Boolean> pickUp(Lan.Seat player, long version) {
        SharedMap<String> floor = player.map("floor");
        return player.session
                .transaction()
                .expect(floor, "sword", version)
                .remove(floor, "sword")
                .put(player.map("bags"), player.session.self().name(), "sword")
                .commit();
    }
}
