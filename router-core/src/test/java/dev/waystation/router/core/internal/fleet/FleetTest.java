package dev.waystation.router.core.internal.fleet;

import static dev.waystation.router.core.internal.fixture.TestCore.BUILD;
import static dev.waystation.router.core.internal.fixture.TestCore.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.protocol.internal.crypto.InviteCode;
import dev.waystation.protocol.internal.crypto.SecretBytes;
import dev.waystation.protocol.internal.frame.Feature;
import dev.waystation.protocol.internal.frame.FrameHeader;
import dev.waystation.protocol.internal.frame.FrameType;
import dev.waystation.protocol.internal.message.ClientMessage;
import dev.waystation.protocol.internal.message.FleetMessage;
import dev.waystation.protocol.internal.message.LobbyRequest;
import dev.waystation.protocol.internal.message.PropertySet;
import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.protocol.internal.message.SessionConfig;
import dev.waystation.router.core.Counter;
import dev.waystation.router.core.Limit;
import dev.waystation.router.core.Limits;
import dev.waystation.router.core.internal.fixture.TestClient;
import dev.waystation.router.core.internal.fixture.TestCore;
import dev.waystation.router.core.internal.port.Directory;
import dev.waystation.router.core.internal.port.Directory.Hit;
import dev.waystation.router.core.internal.port.Directory.Page;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FleetTest {
    private static final int FEATURES = Feature.LOBBY.mask() | Feature.FLEET.mask();
    private static final Directory.FleetRouter OTHER = router("there:1", 0, false);
    private static final Optional<Page> NOTHING = Optional.of(new Page(List.of(), 0));
    private static final Optional<Page> ELSEWHERE =
            Optional.of(new Page(List.of(new Hit(OTHER, ByteBuffer.allocate(0), 1)), 0));

    private final TestCore bench =
            new TestCore(Limits.defaults().with(Limit.WRONG_GUESSES, 3).with(Limit.CONTROL_RATE, 1_000_000));
    private final ScriptedDirectory directory = new ScriptedDirectory();

    FleetTest() {
        bench.core.joinFleet(directory, task -> task.accept(bench.now));
    }

    @Test
    void aRouterWithoutADirectoryGrantsNoFleet() {
        TestClient peer = new TestCore(Limits.defaults()).connect();
        peer.send(new ClientMessage.Hello(text("Ada"), FrameHeader.VERSION, FEATURES));
        assertThat(((RouterMessage.Welcome) peer.only().message()).features()).isEqualTo(Feature.LOBBY.mask());
    }

    @Test
    void aClientWithoutTheFeatureIsServedHereHoweverLightTheOthersAre() {
        directory.routers = List.of(OTHER);
        bench.session(IntStream.range(0, 9).mapToObj(i -> bench.stockPlayer()).toArray(TestClient[]::new));
        assertThat(directory.players).isEqualTo(9);

        TestClient plain = bench.connect().hello("Ben", Feature.LOBBY.mask());
        plain.send(create(false));
        assertThat(plain.takeKinds()).containsExactly(FrameType.SEATED);

        TestClient ours = player();
        ours.send(create(false));
        assertThat(ours.only().message())
                .isEqualTo(new FleetMessage.Redirect(FleetLists.onWire(OTHER.addresses()), true, true));
    }

    @Test
    void anUnlistedSessionShowsTheDirectoryOnlyItsCode() {
        TestClient host = player();
        host.send(create(true));
        assertThat(directory.entries.values()).singleElement().satisfies(entry -> {
            assertThat(entry.terms()).singleElement().asString().startsWith("code ");
            assertThat(entry.listing().remaining()).isZero();
        });

        host.hangUp();
        assertThat(directory.entries).isEmpty();
        assertThat(directory.players).isZero();
    }

    @Test
    void guessesThatWaitTogetherLearnNoMoreThanTheThrottleAllows() {
        TestClient guesser = player();
        for (int guess = 0; guess < 4; guess++) {
            guesser.send(enter(guess));
        }
        for (int guess = 0; guess < 3; guess++) {
            answer(NOTHING);
        }
        answer(ELSEWHERE);
        assertThat(guesser.lastWords()).startsWith("too many wrong guesses");
    }

    @Test
    void anAnswerThatComesLateSeatsNobodyWhoHasGoneOrHasASeat() {
        TestClient gone = player();
        TestClient seated = player();
        gone.send(quickMatch());
        seated.send(quickMatch());
        gone.hangUp();
        seated.send(create(true));

        answer(NOTHING);
        answer(NOTHING);
        assertThat(seated.lastWords()).startsWith("you are in a session already");
        assertThat(bench.count(Counter.SESSIONS)).isOne();
    }

    @Test
    void playersWhoWaitedTogetherForAnAbsentDirectoryMeet() {
        player().send(quickMatch());
        player().send(quickMatch());
        answer(Optional.empty());
        answer(Optional.empty());

        assertThat(bench.count(Counter.SESSIONS)).isOne();
        assertThat(directory.players).isEqualTo(2);
    }

    @Test
    void aConnectionHasOnlySoManySearchesWaiting() {
        TestClient peer = player();
        for (int i = 0; i <= DirectoryLookups.MAX_PER_CONNECTION; i++) {
            peer.send(find(SecretBytes.EMPTY));
        }
        assertThat(directory.searches).hasSize(DirectoryLookups.MAX_PER_CONNECTION);
        assertThat(peer.lastWords()).startsWith("too many of your requests");

        answer(NOTHING);
        peer.send(find(SecretBytes.EMPTY));
        assertThat(peer.takeKinds()).containsExactly(FrameType.FLEET_PAGE);
    }

    @Test
    void aListThatLosesTheDirectoryHalfWayIsNotPassedOffAsWhole() {
        TestClient peer = player();
        peer.send(find(SecretBytes.EMPTY));
        answer(Optional.of(new Page(List.of(), 7)));
        peer.send(find(((FleetMessage.Page) peer.only().message()).next()));
        answer(Optional.empty());
        assertThat(peer.lastWords()).endsWith("start again");
    }

    @Test
    void aDrainLeavesTheDirectory() {
        bench.core.admin(bench.now).drain();
        assertThat(directory.exit).isEqualTo("leave ");
    }

    @Test
    void aRestartHandsItsSessionsOver() {
        bench.core.stopAndSave(record -> {}, bench.now);
        assertThat(directory.exit).isEqualTo("hand over ");
    }

    @Test
    void aFullRouterSendsHostsAwayAndAHeavyOneGetsNone() {
        List<Directory.FleetRouter> routers = List.of(router("heavy:1", 500, false), router("light:1", 100, false));
        Random random = new Random(1);
        assertThat(Placement.forHost(routers, 114, true, random)).isEmpty();
        for (int draw = 0; draw < 20; draw++) {
            assertThat(Placement.forHost(routers, 115, true, random)).contains(routers.get(1));
            assertThat(Placement.forHost(routers, 0, false, random)).contains(routers.get(1));
            assertThat(Placement.forMatch(routers, Set.of("game " + draw))).contains(routers.get(1));
        }
    }

    private TestClient player() {
        TestClient peer = bench.connect();
        peer.send(new ClientMessage.Hello(text("Ada"), FrameHeader.VERSION, FEATURES));
        assertThat(peer.takeKinds()).containsExactly(FrameType.WELCOME, FrameType.HOME);
        return peer;
    }

    private void answer(Optional<Page> page) {
        directory.searches.remove().accept(page);
        bench.settle();
    }

    private static Directory.FleetRouter router(String address, int players, boolean self) {
        return new Directory.FleetRouter(List.of(address), players, self);
    }

    private static SessionConfig terms(boolean unlisted) {
        return new SessionConfig(text("Den"), BUILD, 4, unlisted, false, 0, SecretBytes.EMPTY, PropertySet.EMPTY);
    }

    private static ClientMessage create(boolean unlisted) {
        return new LobbyRequest.Create(terms(unlisted), PropertySet.EMPTY, null);
    }

    private static ClientMessage quickMatch() {
        return new LobbyRequest.QuickMatch(terms(false), PropertySet.EMPTY, false);
    }

    private static ClientMessage enter(long code) {
        return new LobbyRequest.Enter(0, InviteCode.drawn(code), BUILD, SecretBytes.EMPTY, PropertySet.EMPTY);
    }

    private static ClientMessage find(SecretBytes cursor) {
        return new LobbyRequest.Find(BUILD, PropertySet.EMPTY, 10, cursor);
    }
}
