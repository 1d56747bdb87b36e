package dev.waystation.it.sockets;

import static dev.waystation.it.support.Payloads.noise;
import static dev.waystation.it.support.Payloads.snapshot;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.support.Bystanders;
import dev.waystation.it.support.Frame;
import dev.waystation.it.support.Frame.Kind;
import dev.waystation.it.support.Pace;
import dev.waystation.it.support.Room;
import dev.waystation.it.support.RouterProcess;
import dev.waystation.it.support.RouterProcess.Transport;
import dev.waystation.it.support.StockClient;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Tag;

/** Flow control: a message is delivered, or its recipient is removed with a reason. */
@Tag("ci")
class SlowReadersTest {
    private static final int SNAPSHOT_BYTES = 3_000_000;
    private static final int STATE_BYTES = 16 * 1024;

    /** The others must have each snapshot before the next is sent, which they could not if anyone were held back. */
    @OnEachTransport
    void aPlayerWhoDoesNotReadForAMinuteDelaysNobodyAndMissesNothing(Transport transport) throws Exception {
        // The short stall outlasts a shortened timeout, as the minute outlasts the default.
        String[] options = OnEachTransport.FULL ? new String[0] : new String[] {"--stall-timeout", "500ms"};
        Duration stall = Duration.ofSeconds(OnEachTransport.FULL ? 60 : 2);
        int turns = OnEachTransport.FULL ? 56 : 8;
        try (var router = new RouterProcess(transport, options);
                var bystanders = new Bystanders(router.port());
                var room = Room.of(8, router.port())) {
            StockClient stalled = room.member(7);

            Pace pace = Pace.every(stall.dividedBy(turns));
            for (int turn = 0; turn < turns; turn++) {
                StockClient sender = room.member(turn % 8);
                byte[] world = snapshot(turn, SNAPSHOT_BYTES);
                for (StockClient recipient : room.allBut(sender)) {
                    sender.send(recipient, world);
                }
                for (StockClient reader : room.allBut(sender, stalled)) {
                    reader.receive().expectData(sender, world);
                }
                if (sender != stalled) {
                    sender.countOpenSessions(); // Its last copy is routed before the next player's first.
                }
                pace.spend(1);
            }
            bystanders.assertStillPlaying();

            for (int turn = 0; turn < turns; turn++) {
                if (room.member(turn % 8) != stalled) {
                    stalled.receive().expectData(room.member(turn % 8), snapshot(turn, SNAPSHOT_BYTES));
                }
            }
            for (StockClient member : room.members()) {
                assertThat(member.countOpenSessions()).isOne();
            }
        }
    }

    @OnEachTransport
    void aMemberWhoStopsReadingForGoodIsRemovedAndToldWhy(Transport transport) throws Exception {
        String[] options =
                OnEachTransport.FULL ? new String[0] : new String[] {"--memory", "2MiB", "--stall-timeout", "500ms"};
        try (var router = new RouterProcess(transport, options);
                var bystanders = new Bystanders(router.port());
                var room = Room.of(4, router.port())) {
            StockClient sender = room.member(0);
            StockClient stalled = room.member(3);
            List<Integer> departures = new ArrayList<>();

            Pace pace = Pace.perSecond(100);
            for (int number = 0; departures.size() < 2; number++) {
                assertThat(number).as("messages until the removal").isLessThan(6000);
                byte[] state = noise(number, STATE_BYTES);
                sender.broadcast(state);
                for (StockClient reader : room.allBut(sender, stalled)) {
                    Frame frame = reader.receive();
                    if (frame.kind() == Kind.MEMBER_LEFT) {
                        departures.add(frame.sender());
                        frame = reader.receive();
                    }
                    frame.expectData(sender, state);
                }
                pace.spend(1);
            }
            bystanders.assertStillPlaying();

            assertThat(departures).containsExactly(stalled.id(), stalled.id());
            assertThat(readWithoutGaps(stalled, sender).wording()).startsWith("too slow: ");
            assertThat(stalled.isClosedByRouter()).isTrue();
        }
    }

    /** That is about three times the router's memory, so it must hold the sender back. */
    @OnEachTransport
    void twentyThousandMessagesPushedThroughASlowLinkAllArrive(Transport transport) throws Exception {
        int count = 20_000;
        int size = OnEachTransport.FULL ? 1024 : 256;
        try (var router = new RouterProcess(transport, "--memory", "2MiB");
                var bystanders = new Bystanders(router.port());
                var room = Room.of(1, router.port());
                var link = new SlowLink(router.port(), 1_000_000)) {
            StockClient sender = room.member(0);
            StockClient recipient = StockClient.greeted(link.port());
            room.admit(recipient);

            FutureTask<Integer> pushing = new FutureTask<>(() -> {
                for (int number = 0; number < count; number++) {
                    sender.send(recipient, noise(number, size));
                }
                return sender.countOpenSessions();
            });
            new Thread(pushing, "pushing").start();
            for (int number = 0; number < count; number++) {
                recipient.receive().expectData(sender, noise(number, size));
                if (number == count / 2) {
                    bystanders.assertStillPlaying();
                }
            }

            assertThat(pushing.get()).isOne();
            assertThat(recipient.countOpenSessions()).isOne();
        }
    }

    /** Returns the first frame that is not the sender's next message. */
    private static Frame readWithoutGaps(StockClient reader, StockClient sender) throws IOException {
        for (int number = 0; ; number++) {
            Frame frame = reader.receive();
            if (frame.kind() != Kind.GAME_DATA) {
                return frame;
            }
            frame.expectData(sender, noise(number, STATE_BYTES));
        }
    }
}
