package dev.waystation.it.sockets;

import static dev.waystation.it.support.Patience.await;
import static dev.waystation.it.support.Payloads.LARGEST;
import static dev.waystation.it.support.Payloads.noise;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.support.Bystanders;
import dev.waystation.it.support.Frame;
import dev.waystation.it.support.Frame.Kind;
import dev.waystation.it.support.Room;
import dev.waystation.it.support.RouterProcess;
import dev.waystation.it.support.RouterProcess.Transport;
import dev.waystation.it.support.StockClient;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;

/** Whatever one client does costs that client, and no other session. */
@Tag("ci")
class HostileClientsTest {
    private final List<StockClient> crowd = new ArrayList<>();

    @AfterEach
    void disperse() throws IOException {
        for (StockClient client : crowd) {
            client.close();
        }
    }

    @OnEachTransport
    void aThousandParkedFramesCostOnlyWhatHasArrived(Transport transport) throws Exception {
        byte[] world = noise(0, LARGEST);
        int parkedBytes = 12 * 1024;
        try (var router = new RouterProcess(transport, "--memory", "64MiB");
                var bystanders = new Bystanders(router.port());
                var room = Room.of(2, router.port())) {
            while (crowd.size() < 1000) {
                crowd.add(StockClient.greeted(router.port()));
            }
            for (StockClient client : crowd) {
                client.announceBroadcast(LARGEST);
                client.write(Arrays.copyOf(world, parkedBytes));
            }
            bystanders.assertStillPlaying();

            // With 16 GiB announced, there is still room for a message of the largest size.
            room.member(0).broadcast(world);
            room.member(1).receive().expectData(room.member(0), world);
            assertThat(toldToGo(crowd)).isEmpty();

            // Only eight real halves fit into the memory, and those who hold least are left alone.
            List<StockClient> greedy = crowd.subList(0, OnEachTransport.FULL ? 990 : 24);
            byte[] restOfTheHalf = Arrays.copyOfRange(world, parkedBytes, LARGEST / 2);
            for (StockClient client : greedy) {
                client.write(restOfTheHalf);
            }
            await("the largest holders to be closed")
                    .until(() -> toldToGo(greedy).size() >= greedy.size() - 8);
            bystanders.assertStillPlaying();

            for (StockClient client : toldToGo(greedy)) {
                assertThat(client.receive().wording()).startsWith("router full: its memory is spent");
            }
            assertThat(toldToGo(crowd.subList(greedy.size(), crowd.size()))).isEmpty();
            disperse();
        }
    }

    @OnEachTransport
    void tinyFramesThatInflateTo16MiBSlowOnlyTheirSender(Transport transport) throws Exception {
        byte[] emptiness = new byte[LARGEST];
        int count = OnEachTransport.FULL ? 240 : 20;
        try (var router = new RouterProcess(transport, "--memory", "64MiB");
                var bystanders = new Bystanders(router.port());
                var room = Room.of(2, router.port());
                var stranger = new StockClient(router.port())) {
            stranger.broadcast(emptiness);
            assertThat(stranger.receive().wording()).contains("before HELLO");

            StockClient sender = room.member(0);
            long start = System.nanoTime();
            for (int i = 0; i < count; i++) {
                sender.broadcast(emptiness);
            }
            bystanders.assertStillPlaying();
            assertThat(sender.countOpenSessions()).isOne();
            Duration taken = Duration.ofNanos(System.nanoTime() - start);

            // The default rate is eight of them a second, after a burst of one second. Load can only make this longer.
            assertThat(taken).isGreaterThan(Duration.ofSeconds(count - 9).dividedBy(8));
            for (int i = 0; i < count; i++) {
                room.member(1).receive().expectData(sender, emptiness);
            }
        }
    }

    @OnEachTransport
    void aWholeRoomResetsAtOnce(Transport transport) throws Exception {
        try (var router = new RouterProcess(transport, "--memory", "64MiB");
                var bystanders = new Bystanders(router.port());
                var lobby = StockClient.greeted(router.port())) {
            for (int round = 0; round < 3; round++) {
                Room room = Room.of(32, router.port());
                assertThat(lobby.countOpenSessions()).isOne();

                resetInMidGame(room.members());

                await("the room to be gone").until(() -> lobby.countOpenSessions() == 0);
                bystanders.assertStillPlaying();
            }

            try (Room room = Room.of(32, router.port())) {
                StockClient survivor = room.member(5);
                resetInMidGame(room.allBut(survivor));

                assertThat(departuresSeenBy(survivor, 31))
                        .containsExactlyInAnyOrderElementsOf(room.allBut(survivor).stream()
                                .map(StockClient::id)
                                .toList());
                assertThat(survivor.countOpenSessions()).isZero();
            }
        }
    }

    /** The router is left with a backlog for each of them, and with half a frame from each. */
    private static void resetInMidGame(List<StockClient> members) throws IOException {
        for (StockClient member : members) {
            member.broadcast(noise(member.id(), 32 * 1024));
            member.announceBroadcast(1024);
        }
        for (StockClient member : members) {
            member.reset();
        }
    }

    private static List<Integer> departuresSeenBy(StockClient member, int count) throws IOException {
        List<Integer> departed = new ArrayList<>();
        while (departed.size() < count) {
            Frame frame = member.receive();
            assertThat(departed).as("those from whom nothing more may come").doesNotContain(frame.sender());
            if (frame.kind() != Kind.GAME_DATA) {
                departed.add(frame.expect(Kind.MEMBER_LEFT).sender());
            }
        }
        return departed;
    }

    /** To a client that is in no session and asks for nothing, the router writes only to close it. */
    private static List<StockClient> toldToGo(List<StockClient> clients) throws IOException {
        List<StockClient> told = new ArrayList<>();
        for (StockClient client : clients) {
            if (client.hasInput()) {
                told.add(client);
            }
        }
        return told;
    }
}
