package dev.waystation.it.resume;

import static dev.waystation.it.resume.Counting.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waystation.it.resume.CuttingProxy.Direction;
import dev.waystation.it.resume.CuttingProxy.Manner;
import dev.waystation.it.resume.CuttingProxy.Passage;
import dev.waystation.it.support.Transports;
import dev.waystation.router.client.Reason;
import dev.waystation.router.client.Transport;
import dev.waystation.router.core.Counter;
import dev.waystation.router.service.Router;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Ada plays through a proxy that cuts her link once in each round, and Ben directly. {@code -Dcuts.seed} draws other cuts. */
@Timeout(300)
class CutsTest {
    private static final long SEED = Long.getLong("cuts.seed", 5);
    private static final int MESSAGES_PER_ROUND = 500;
    private static final int SMALL_BYTES = 8;
    private static final int HEADER_BYTES = 38;

    @Tag("ci")
    @ParameterizedTest
    @EnumSource
    void aHundredThousandMessagesEachWaySurviveTwoHundredCuts(Transport transport) throws Exception {
        play(transport, 200);
    }

    @Test
    void aShortGameThroughEveryLayerSurvivesEachKindOfCut() throws Exception {
        play(Transport.WSS, 12);
    }

    private static void play(Transport transport, int cuts) throws Exception {
        try (Router router = Transports.offering(transport, Router.onLoopback()).start();
                CuttingProxy proxy = new CuttingProxy(Transports.addressOf(router));
                Counting ben = Counting.host(named("Ben"), Transports.addressOf(router));
                Counting ada = Counting.join(named("Ada"), proxy.address(), ben)) {
            int seat = ada.session.self().id();
            Random random = new Random(SEED);
            for (int cut = 0; cut < cuts; cut++) {
                Direction direction = cut % 2 == 0 ? Direction.TO_ROUTER : Direction.TO_PLAYER;
                Round round = new Round(ada, ben, proxy.passage(), direction, random);
                switch (cut / 2 % 3) {
                    case 0 -> round.cutAnywhere();
                    case 1 -> round.cutInsideAFrame();
                    default -> round.cutBetweenDeliveryAndAcknowledgement();
                }
                round.finish(cut + 1);
            }

            assertThat(ada.received).isEqualTo(cuts * MESSAGES_PER_ROUND).isEqualTo(ben.received);
            assertThat(ada.interruptions).isEqualTo(cuts);
            assertThat(ben.interruptions).isZero();
            assertThat(ada.session.self().id()).isEqualTo(seat);
            assertThat(router.counters())
                    .containsEntry(Counter.RESUMES, (long) cuts)
                    .containsEntry(Counter.MESSAGES, 2L * cuts * MESSAGES_PER_ROUND);
            ada.session.leave();
            assertThat(ada.session.closed().await().kind()).isEqualTo(Reason.Kind.LEFT);
        }
    }

    /** It starts when all that was sent has been delivered, so only pulses are under way. */
    private record Round(Counting ada, Counting ben, Passage passage, Direction direction, Random random) {
        void cutAnywhere() {
            int leastBytes = MESSAGES_PER_ROUND * (HEADER_BYTES + SMALL_BYTES);
            passage.cutAfter(direction, 1 + random.nextInt(leastBytes), anyManner());
        }

        /** More than a TLS record of one large frame gets through, and much less than all of it. */
        void cutInsideAFrame() {
            passage.cutAfter(direction, random.nextInt(20_000, 60_000), anyManner());
            sender().send(1, Counting.MAX_MESSAGE_BYTES);
        }

        /** The other game has the messages, and nothing has come back to their sender since before they were sent. */
        void cutBetweenDeliveryAndAcknowledgement() throws InterruptedException {
            Counting recipient = sender() == ada ? ben : ada;
            passage.swallow(direction.opposite());
            sender().send(random.nextInt(1, 100), SMALL_BYTES);
            Counting.play(ada, ben, "delivery", () -> recipient.received == sender().sent);
            passage.cut(anyManner());
        }

        /** Sends the rest of the round's messages both ways, into the cut or the outage. */
        void finish(int rounds) throws InterruptedException {
            int total = rounds * MESSAGES_PER_ROUND;
            while (ada.sent < total || ben.sent < total) {
                ada.send(Math.min(10, total - ada.sent), SMALL_BYTES + random.nextInt(100));
                ben.send(Math.min(10, total - ben.sent), SMALL_BYTES + random.nextInt(100));
            }
            Counting.play(
                    ada,
                    ben,
                    "round " + rounds + " of seed " + SEED,
                    () -> ada.resumes >= rounds && ada.received == total && ben.received == total);
        }

        private Counting sender() {
            return direction == Direction.TO_ROUTER ? ada : ben;
        }

        private Manner anyManner() {
            List<Manner> manners = List.of(Manner.values());
            return manners.get(random.nextInt(manners.size()));
        }
    }
}
