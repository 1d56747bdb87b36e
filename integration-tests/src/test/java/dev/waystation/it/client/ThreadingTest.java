package dev.waystation.it.client;

import static dev.waystation.it.client.Table.PATIENCE;
import static dev.waystation.it.client.Table.pollUntil;
import static dev.waystation.it.client.Table.receive;
import static dev.waystation.it.client.Table.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.waystation.router.client.Reason;
import dev.waystation.router.client.SendResult;
import dev.waystation.router.client.Session;
import dev.waystation.router.client.SessionOptions;
import dev.waystation.router.client.Transport;
import dev.waystation.router.service.Router;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
@OverEachTransport
class ThreadingTest {
    @AutoClose
    private final Table table;

    @AutoClose("shutdownNow")
    private final ExecutorService pool = Executors.newCachedThreadPool();

    ThreadingTest(Transport transport) {
        this.table = new Table(transport);
    }

    /** A session with these messages waiting in it, between its joined event and a request's. */
    private Session<String> holding(String... messages) throws Exception {
        Session<String> ada = table.host(text("Ada"));
        Stream.of(messages).forEach(ada::broadcastIncludingSelf);
        ada.lock().await();
        return ada;
    }

    @Test
    void endBatchLeavesTheRestForTheNextScreen() throws Exception {
        Session<String> ada = holding("start", "move");
        assertThat(ada.poll((from, message) -> ada.endBatch())).isEqualTo(2);
        assertThat(receive(ada, 1)).containsExactly("move");
    }

    @Test
    void aListenersExceptionCostsOnlyItsOwnEvent() throws Exception {
        Session<String> ada = holding("first", "second");
        assertThatThrownBy(() -> ada.poll((from, message) -> ada.poll(new Transcript())))
                .hasMessageContaining("poll is already running");
        assertThat(receive(ada, 1)).containsExactly("second");
    }

    @Test
    void anExecutorGetsEveryEventOnceAndInOrder() throws Exception {
        Session<String> ada = table.host(text("Ada"));
        Session<String> ben = table.join(text("Ben"), ada);
        Transcript transcript = new Transcript();
        ben.dispatchOn(pool, transcript);
        assertThatThrownBy(() -> ben.poll(transcript)).hasMessageContaining("nothing to poll");
        List<String> expected = new ArrayList<>(List.of("joined Den"));
        for (int i = 0; i < 2000; i++) {
            ada.broadcast("" + i);
            expected.add("Ada: " + i);
        }
        ada.end();
        expected.add("closed SESSION_ENDED");
        await().atMost(PATIENCE).until(transcript::isClosed);
        assertThat(transcript.lines).isEqualTo(expected);
    }

    @Test
    void aListenerCanHandTheRestToAnExecutor() throws Exception {
        Session<String> ada = holding("lobby", "game");
        BlockingQueue<String> rest = new LinkedBlockingQueue<>();
        ada.poll((from, message) -> ada.dispatchOn(
                Runnable::run,
                (sender, later) ->
                        rest.add(later + " on " + Thread.currentThread().getName())));
        assertThat(rest.take()).isEqualTo("game on waystation-errand");
    }

    @Test
    void anExecutorThatRefusesClosesTheSession() throws Exception {
        Session<String> ada = holding();
        pool.shutdown();
        ada.dispatchOn(pool, new Transcript());
        assertThat(ada.closed().await().kind()).isEqualTo(Reason.Kind.LEFT);
    }

    @Test
    void closeIsSafeInsideAListenerAndTwice() throws Exception {
        Session<String> polled = holding("quit");
        pollUntil(polled, (from, message) -> polled.close(), polled.closed()::isDone);
        polled.close();
        assertThat(Transcript.of(polled)).containsExactly("lock the session done", "closed LEFT");

        Session<String> dispatched = holding("quit");
        dispatched.dispatchOn(Runnable::run, (from, message) -> dispatched.close());
        assertThat(dispatched.closed().await().kind()).isEqualTo(Reason.Kind.LEFT);
    }

    @Test
    void everyMessageAcceptedWhileOthersCloseArrives() throws Exception {
        Session<String> ada = table.host(text("Ada"));
        for (int round = 0; round < 20; round++) {
            Session<String> ben = table.join(text("Ben").sendQueueBytes(4096), ada);
            CountDownLatch sending = new CountDownLatch(100);
            Callable<Integer> sender = () -> {
                int accepted = 0;
                for (SendResult result; (result = ben.broadcast("move")) != SendResult.CLOSED; sending.countDown()) {
                    accepted += result.accepted() ? 1 : 0;
                    ben.awaitSendRoom(PATIENCE);
                }
                return accepted;
            };
            Callable<Integer> closer = () -> {
                sending.await();
                ben.close();
                return 0;
            };
            int accepted = 0;
            for (Future<Integer> count : pool.invokeAll(List.of(sender, sender, closer, closer))) {
                accepted += count.get();
            }
            assertThat(Transcript.of(ben)).containsExactly("joined Den", "closed LEFT");
            ada.broadcastIncludingSelf("mark");
            assertThat(receive(ada, accepted + 1)).endsWith("mark").containsOnlyOnce("mark");
        }
    }

    @Test
    void cancellingAtAnyPointOfHostingEndsInOneClosedEvent() throws Exception {
        for (int round = 0; round < 20; round++) {
            Session<String> ada = text("Ada").build().host(Router.onLoopback(), SessionOptions.named("Den"));
            ada.awaitEvent(Duration.ofNanos((long) round * round * 30_000));
            ada.joined().cancel(false);
            ada.leave();
            assertThat(Transcript.of(ada)).isIn(List.of("closed CANCELLED"), List.of("joined Den", "closed LEFT"));
        }
    }
}
