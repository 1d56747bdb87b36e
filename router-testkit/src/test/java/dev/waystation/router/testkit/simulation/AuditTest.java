package dev.waystation.router.testkit.simulation;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Breaks each promise in the record of a sound run, to show that the audit notices. */
class AuditTest {
    private static final List<Seat> SEATS = Simulation.run(1).ledger.all();

    /** One of the two bystanders, who sees the messages of both from start to end. */
    private final Seat ben = SEATS.get(1);

    private final List<Event> truth = List.copyOf(ben.seen);

    @BeforeEach
    void startFromASoundRecord() {
        Audit.check(SEATS);
    }

    @AfterEach
    void restoreTheRecord() {
        ben.seen.clear();
        ben.seen.addAll(truth);
    }

    @Test
    void noticesALostMessage() {
        ben.seen.remove(10);
        assertAuditFails("lost: ben.1");
    }

    @Test
    void noticesALostEnding() {
        ben.seen.subList(truth.size() - 5, truth.size()).clear();
        assertAuditFails("lost: ben.1");
    }

    @Test
    void noticesADoubledMessage() {
        ben.seen.add(10, ben.seen.get(10));
        assertAuditFails("doubled");
    }

    @Test
    void noticesTwoSendersInAnotherOrder() {
        int at = 0;
        while (!letter(at).echo()
                || !letter(at + 1).echo()
                || letter(at).from().equals(letter(at + 1).from())) {
            at++;
        }
        Collections.swap(ben.seen, at, at + 1);
        assertAuditFails("no common order");
    }

    @Test
    void noticesAMessageFromAnotherSession() {
        ben.seen.add(SEATS.stream()
                .filter(seat -> seat.session != ben.session)
                .flatMap(seat -> seat.sent.stream())
                .findFirst()
                .orElseThrow());
        assertAuditFails("crossed sessions");
    }

    @Test
    void noticesBytesThatWereNeverSent() {
        assertThatThrownBy(() -> Payloads.identify(ben, new byte[8])).hasMessageStartingWith("corrupted");
    }

    private Event.Letter letter(int at) {
        return (Event.Letter) ben.seen.get(at);
    }

    private static void assertAuditFails(String start) {
        assertThatThrownBy(() -> Audit.check(SEATS))
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith(start);
    }
}
