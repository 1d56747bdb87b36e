package dev.waystation.relay.transport;

import static dev.waystation.relay.transport.VirtualWorld.START;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.waystation.protocol.RouterStarter;
import dev.waystation.protocol.relay.Command;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.PlayerMessage;
import dev.waystation.relay.hub.InMemoryStorage;
import dev.waystation.router.client.Multiplayer;
import dev.waystation.router.service.Router;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** A hub inside a game, on real threads and a router of its own. */
class NetworkHubTest {
    private static final Multiplayer<byte[]> GAME = Multiplayer.game("test/1").build();

    private final Storage storage = new Storage();

    @Test
    void itComesBackUnderTheSameInviteWithWhatItKnewWhenItStopped() throws Exception {
        NetworkHub first = start();
        NetworkLink ada = greet(first.connect(Identity.generate()));
        ada.send(new PlayerMessage.Report(VirtualWorld.report(ada.owner(), START, 1)));
        ada.close();
        assertThat(ada.awaitClosed(Duration.ofMinutes(1))).isTrue();
        await().until(() -> first.frontier().isPresent());
        first.close();
        assertThat(storage.closed).isTrue();

        try (NetworkHub second = start()) {
            assertThat(second.invite()).isEqualTo(first.invite());
            assertThat(second.frontier()).contains(START);
            assertThat(second.roster()).isEqualTo(first.roster()).hasSize(1);
        }
    }

    @Test
    void aReportPassesWhileACommitIsStuck() throws Exception {
        try (NetworkHub hub = start();
                NetworkLink ada = greet(hub.connect(Identity.generate()));
                NetworkLink bob = greet(hub.connect(Identity.generate()))) {
            storage.gate = new CompletableFuture<>();
            try {
                ada.send(new PlayerMessage.Call(2, new Command.Claim(1, bob.owner(), 1)));
                await().until(() -> storage.gate.getNumberOfDependents() > 0);

                ada.send(new PlayerMessage.Report(VirtualWorld.report(ada.owner(), START, 1)));
                next(bob, HubMessage.Report.class);
            } finally {
                storage.gate.complete(null);
            }
            assertThat(next(ada, HubMessage.Answer.class).docks().docks()).hasSize(1);
        }
    }

    @Test
    void itStopsWhenItsStorageIsTakenOver() throws Exception {
        NetworkHub hub = start();

        storage.superseded = true;

        assertThatThrownBy(() -> hub.stopped().toCompletableFuture().get(60, SECONDS))
                .hasRootCauseMessage("Another hub has taken over this world's storage.");
        assertThatThrownBy(hub::close).isInstanceOf(IOException.class);
    }

    @Test
    void aPortThatIsTakenIsAnErrorAndFreesTheStorage() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            storage.setting("port", () -> Integer.toString(taken.getLocalPort()));

            assertThatThrownBy(this::start)
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("" + taken.getLocalPort());
            assertThat(storage.closed).isTrue();
        }
    }

    @Test
    void itWaitsForARouterOfItsOwnThatIsSlowToAnswer() throws Exception {
        Multiplayer<byte[]> impatient =
                Multiplayer.game("test/1").timeout(Duration.ofMillis(300)).build();
        AtomicBoolean first = new AtomicBoolean(true);
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            RouterStarter.Running mute = new RouterStarter.Running() {
                @Override
                public InetSocketAddress localAddress() {
                    return (InetSocketAddress) silent.getLocalSocketAddress();
                }

                @Override
                public void close() {}
            };

            try (NetworkHub hub = NetworkHub.start(
                    impatient,
                    port -> () -> first.getAndSet(false)
                            ? mute
                            : Router.onLoopback().port(0).start(),
                    storage,
                    HubOptions.named("Sol"))) {
                await().until(() -> hub.status().sessionOpen());
            }
        }
    }

    private NetworkHub start() throws IOException {
        return NetworkHub.start(GAME, port -> Router.onLoopback().port(port), storage, HubOptions.named("Sol"));
    }

    private static NetworkLink greet(NetworkLink link) {
        link.send(new PlayerMessage.Call(1, new Command.Hello("player", 0, 0)));
        next(link, HubMessage.Answer.class);
        return link;
    }

    private static <T> T next(NetworkLink link, Class<T> kind) {
        return kind.cast(await().pollInterval(Duration.ofMillis(2))
                .atMost(Duration.ofMinutes(1))
                .until(link::poll, kind::isInstance));
    }

    private static final class Storage extends SplitStorage {
        final AtomicBoolean closed = new AtomicBoolean();
        volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);
        volatile boolean superseded;

        Storage() {
            super(new InMemoryStorage(), WorldStorage.inMemory());
        }

        @Override
        public void commit(Entry entry) throws IOException {
            gate.join();
            super.commit(entry);
        }

        @Override
        public boolean isSuperseded() {
            return superseded;
        }

        @Override
        public void close() {
            closed.set(true);
        }
    }
}
