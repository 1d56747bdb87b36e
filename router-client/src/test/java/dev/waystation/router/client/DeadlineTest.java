package dev.waystation.router.client;

import static dev.waystation.router.client.ScriptedRouter.OTHER;
import static dev.waystation.router.client.ScriptedRouter.game;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waystation.protocol.internal.message.RouterMessage;
import dev.waystation.router.client.internal.link.PendingRequests;
import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class DeadlineTest {
    @AutoClose
    private final ScriptedRouter router = new ScriptedRouter();

    private final SkippingPlatform clock = new SkippingPlatform();
    private final Multiplayer.Builder<byte[]> game = game().network(clock).timeout(Duration.ofHours(1));

    DeadlineTest() throws IOException {}

    /** Queues more than the sockets between the two ends can hold. */
    private static void clog(Session<byte[]> session) {
        byte[] noise = new byte[1 << 20];
        new Random(1).nextBytes(noise);
        for (int sent = 0; session.send(OTHER, noise).accepted(); sent++) {
            assertThat(sent).as("MiB accepted for a router that does not read").isLessThan(100);
        }
    }

    @Test
    void aJoinThatIsGreetedButNeverAnsweredTimesOut() throws Exception {
        Session<byte[]> session = game.build().join(router.address(), 1);
        router.greet();
        assertThat(session.broadcast(new byte[1])).isEqualTo(SendResult.NOT_JOINED);
        clock.skip(Duration.ofHours(1));
        assertThatThrownBy(session.joined()::await)
                .hasMessage("the router at %s did not answer within 3600 s", router.address());
        assertThat(session.closed().await().kind()).isEqualTo(Reason.Kind.TIMED_OUT);
    }

    @Test
    void aRequestThatTimesOutLeavesTheSessionOpen() throws Exception {
        Session<byte[]> session = router.seat(game);
        Request<?> late = session.lock();
        clock.skip(Duration.ofHours(1));
        assertThatThrownBy(late::await).hasMessageContaining("did not answer");
        router.answer(router.read(), new RouterMessage.Ok(""));

        Request<?> next = session.unlock();
        router.answer(router.read(), new RouterMessage.Ok(""));
        assertThat(next.await()).isSameAs(session);
        assertThat(late.result()).isEmpty();
    }

    @Test
    void aRequestBehindACloggedSocketWakesTheDriverForItsDeadline() throws Exception {
        Session<byte[]> session = router.seat(game);
        clog(session);
        int wakes = clock.wakes.get();
        session.lock();
        assertThat(clock.wakes).hasValueGreaterThan(wakes);
    }

    @Test
    void leavingGivesUpOnARouterThatDoesNotRead() throws Exception {
        Session<byte[]> session = router.seat(game);
        clog(session);
        session.leave();
        clock.skip(ScriptedRouter.PATIENCE);
        assertThat(session.closed().await().message()).endsWith("had not taken the last messages after 60 s");
    }

    @Test
    void leavingIsNoSuccessIfTheRouterClosesBeforeItHasEverything() throws Exception {
        Session<byte[]> session = router.seat(game);
        clog(session);
        session.leave();
        router.endOutput();
        assertThat(session.closed().await().kind()).isEqualTo(Reason.Kind.ROUTER_LOST);
    }

    @Test
    void cancellingAJoinClosesItsSocket() throws Exception {
        Session<byte[]> session = game.build().join(router.address(), 1);
        router.greet();
        router.read();
        assertThat(session.joined().cancel(false)).isTrue();
        assertThatThrownBy(session.joined()::get).isInstanceOf(CancellationException.class);
        assertThat(session.closed().await().kind()).isEqualTo(Reason.Kind.CANCELLED);
        assertThatThrownBy(router::read).isInstanceOf(EOFException.class);
    }

    @Test
    void unansweredRequestsAreBoundedAndAllFailOnClose() {
        RouterConnection connection = game.build().connect(router.address());
        List<Request<Duration>> pings =
                Stream.generate(connection::ping).limit(PendingRequests.LIMIT).toList();
        assertThatThrownBy(connection::ping).hasMessageContaining("1024 requests are unanswered");
        connection.close();
        assertThat(pings).allMatch(Request::isCancelled);
    }

    @Test
    void theBrowserGivesRowsAsFoundAndHasOneDeadlineForAll() throws Exception {
        try (ScriptedRouter silent = new ScriptedRouter();
                ScriptedRouter alsoSilent = new ScriptedRouter();
                SessionBrowser browser = game.build()
                        .browse(BrowseOptions.withoutLan()
                                .router(silent.address())
                                .router(alsoSilent.address())
                                .router(router.address())
                                .timeout(Duration.ofHours(2)))) {
            router.greet();
            router.answer(router.read(), new RouterMessage.SessionList(List.of()));
            List<RouterRow> rows = new ArrayList<>();
            assertThat(browser.awaitEvent(ScriptedRouter.PATIENCE)).isTrue();
            browser.poll(rows::add);
            assertThat(rows).extracting(RouterRow::address).containsExactly(router.address());
            assertThat(browser.finished().isDone()).isFalse();

            clock.skip(Duration.ofHours(2));
            assertThat(browser.finished().await().subList(1, 3))
                    .allSatisfy(
                            row -> assertThat(((RouterRow.Failed) row).reason().message())
                                    .endsWith("did not answer within 7200 s"));
        }
    }
}
