package dev.waystation.router.testkit.lobby;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.waystation.router.client.BrowseOptions;
import dev.waystation.router.client.ConnectionListener;
import dev.waystation.router.client.Invite;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.RouterConnection;
import dev.waystation.router.client.RouterRow;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionListing;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.SessionPage;
import dev.waystation.router.client.SessionQuery;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FindingTest {
    private final Town town = new Town();

    private static List<String> names(List<SessionListing> sessions) {
        return sessions.stream().map(SessionListing::name).toList();
    }

    private Session<String> match(String player, SessionOptions options) {
        town.network.machine(player).jitter(Duration.ofMillis(20));
        return town.as(player).quickMatch(town.router.address(), options);
    }

    private int idOf(Session<?> session) throws Exception {
        return session.joined().await().id();
    }

    @Test
    void listsAreFilteredByBuildAndPropertyAndFollowChanges() throws Exception {
        town.host("ada", SessionOptions.named("Ice").property("map", "ice").property("mode", "duel"));
        Session<String> sand = town.host("ben", SessionOptions.named("Sand").property("map", "sand"));
        Multiplayer.game("other/1")
                .network(town.network.machine("cy").network())
                .build()
                .host(town.router.address(), SessionOptions.named("Other").property("map", "ice"))
                .joined()
                .await();
        RouterConnection router = town.as("dee").connect(town.router.address());
        SessionQuery ice = SessionQuery.all().where("map", "ice");

        assertThat(names(router.sessions(ice).await().sessions())).containsExactly("Ice", "Other");
        assertThat(router.sessions(ice.where("mode", "duel")).await().sessions())
                .singleElement()
                .extracting(SessionListing::properties)
                .isEqualTo(Map.of("map", "ice", "mode", "duel"));

        sand.setProperties(Map.of("map", "ice")).await();
        assertThat(names(router.sessions(ice.build("chat/1")).await().sessions()))
                .containsExactly("Ice", "Sand");
        BrowseOptions duels = BrowseOptions.lan().where("mode", "duel");
        RouterRow row = town.as("dee").browse(duels).finished().await().get(0);
        assertThat(names(((RouterRow.Answered) row).sessions())).containsExactly("Ice");
    }

    @Test
    void pagesNeitherSkipNorRepeatWhileSessionsComeAndGo() throws Exception {
        List<Session<String>> hosts = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            hosts.add(town.host("ada", SessionOptions.named("s" + i)));
        }
        RouterConnection router = town.as("ben").connect(town.router.address());

        SessionPage first = router.sessions(SessionQuery.all().pageSize(2)).await();
        hosts.get(0).close();
        hosts.get(2).close();
        town.host("ada", SessionOptions.named("s6"));
        SessionPage second = router.sessions(first.next().orElseThrow()).await();
        SessionPage third = router.sessions(second.next().orElseThrow()).await();

        assertThat(names(first.sessions())).containsExactly("s0", "s1");
        assertThat(names(second.sessions())).containsExactly("s3", "s4");
        assertThat(names(third.sessions())).containsExactly("s5", "s6");
        assertThat(third.next()).isEmpty();
    }

    @Test
    void aWholeListSpansPagesAndIsOneRequestToTheGame() throws Exception {
        SessionOptions wordy = Town.DEN.property("story", "x".repeat(1000));
        for (int i = 0; i < 250; i++) {
            town.host("host" + i % 2, wordy);
        }
        RouterConnection router = town.as("ben").connect(town.router.address());

        assertThat(router.sessions().await()).hasSize(250).doesNotHaveDuplicates();
        assertThat(router.poll(new ConnectionListener() {}))
                .as("connected, listed")
                .isEqualTo(2);
        assertThat(router.sessions(SessionQuery.all().pageSize(250)).await().next())
                .isPresent();
    }

    @Test
    void twentyPlayersRacingForThreeSeatsGetThree() throws Exception {
        Invite invite = town.host("ada", Town.DEN.seats(4)).invite().orElseThrow();
        List<Session<String>> racers = IntStream.range(0, 20)
                .mapToObj(i -> town.as("p" + i).join(invite))
                .toList();
        town.network.runUntil(
                () -> racers.stream().allMatch(racer -> racer.joined().isDone()));

        assertThat(racers.stream()
                        .flatMap(racer -> racer.joined().failure().stream())
                        .map(Reason::kind))
                .hasSize(17)
                .containsOnly(Reason.Kind.SESSION_FULL);
    }

    @Test
    void twentyPlayersWhoAskAtOnceFillSessionsOfThree() throws Exception {
        List<Session<String>> racers = IntStream.range(0, 20)
                .mapToObj(i -> match("p" + i, Town.DEN.seats(3)))
                .toList();
        Map<Integer, Integer> sizes = new HashMap<>();
        for (Session<String> racer : racers) {
            sizes.merge(idOf(racer), 1, Integer::sum);
        }

        assertThat(sizes.values()).containsExactlyInAnyOrder(3, 3, 3, 3, 3, 3, 2);
        assertThat(racers).filteredOn(racer -> racer.self().isOwner()).hasSize(7);
    }

    @Test
    void quickMatchPassesOverSessionsThatDoNotFit() throws Exception {
        SessionOptions duel = Town.DEN.property("mode", "duel");
        town.host("a", duel.password("pw"));
        town.host("b", duel.unlisted());
        town.host("c", duel).lock().await();
        town.host("d", duel.seats(1));
        town.host("e", Town.DEN.property("mode", "teams"));
        Session<String> banning = town.host("f", duel);
        banning.ban(town.join("eve", banning).self().id(), "").await();
        Session<String> small = town.host("g", duel.seats(3).property("map", "ice"));

        assertThat(idOf(match("eve", duel))).isEqualTo(idOf(small));
        assertThat(idOf(match("ben", duel))).isEqualTo(idOf(banning));
        assertThat(idOf(match("cy", duel.seats(3)))).isEqualTo(idOf(small));
        assertThat(Town.seated(match("dee", duel.seats(3))).self().isOwner()).isTrue();
        assertThatIllegalArgumentException().isThrownBy(() -> match("dee", duel.password("pw")));
    }
}
