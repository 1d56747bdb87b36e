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

    /** The bystander who sees, from start to end, all that the three say and how the last one comes and goes. */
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
        ben.seen.remove(letter(10));
        assertAuditFails("lost: ben.1");
    }

    @Test
    void noticesALostEnding() {
        ben.seen.subList(truth.size() - 5, truth.size()).clear();
        assertAuditFails("lost: ben.1");
    }

    @Test
    void noticesADoubledMessage() {
        ben.seen.add(ben.seen.indexOf(letter(10)), letter(10));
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
        Collections.swap(ben.seen, ben.seen.indexOf(letter(at)), ben.seen.indexOf(letter(at + 1)));
        assertAuditFails("no common order");
    }

    @Test
    void noticesAnAbsenceOfWhichOnlySomeWereTold() {
        ben.seen.removeIf(Event.Presence.class::isInstance);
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
        return (Event.Letter) truth.stream()
                .filter(Event.Letter.class::isInstance)
                .skip(at)
                .findFirst()
                .orElseThrow();
    }

    private static void assertAuditFails(String start) {
        assertThatThrownBy(() -> Audit.check(SEATS))
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith(start);
    }
}
