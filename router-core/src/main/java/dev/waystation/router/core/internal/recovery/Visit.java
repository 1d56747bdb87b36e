package dev.waystation.router.core.internal.recovery;

import static dev.waystation.protocol.internal.message.ErrorCode.INVALID_MESSAGE;
import static dev.waystation.router.core.internal.session.RequestRefusedException.check;

import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.message.Quorum;
import dev.waystation.protocol.internal.message.SurvivalRequest.ReportPart;
import dev.waystation.protocol.internal.message.SurvivalRequest.Wait;
import dev.waystation.protocol.internal.recovery.Report;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/** What one connection has brought to a recovery: its latest word, and its report as far as that has arrived. */
final class Visit {
    /** A boxed id and the reference to it. */
    private static final int ID_BYTES = 20;

    /** About how many times its size a report of small entries takes, once it has been read. */
    private static final int GROWTH = 4;

    Wait word;

    /** Where it waits, or last did. */
    @Nullable
    Gathering gathering;

    private final Quota.Share memory;
    private long wordBytes;
    private long reportBytes;
    private long epoch = -1;

    /** Null once the report has ended or been refused. */
    private @Nullable ByteArrayOutputStream parts;

    Visit(Wait word, Quota.Share memory) {
        this.word = word;
        this.memory = memory;
    }

    /** May end other visits and their attempts, and so comes before anything is looked up. */
    void update(Wait next) throws RequestRefusedException {
        Quorum quorum = next.quorum();
        long ids = (long) quorum.settled().size()
                + quorum.current().size()
                + quorum.present().size();
        long more = Math.max(0, ids * ID_BYTES - wordBytes);
        if (more > 0) {
            memory.makeRoom(more);
            memory.requireRoom(more);
            memory.charge(more);
            wordBytes += more;
        }
        word = next;
    }

    /** The same holds as for {@link #update}. */
    void makeRoomFor(ReportPart part) {
        long size = part.bytes().size();
        memory.makeRoom(part.last() ? size + GROWTH * (reportBytes + size) : size);
    }

    /** Returns the report once it is whole. Its memory stays charged until it is dropped. */
    @Nullable
    Report add(ReportPart part) throws PayloadException, RequestRefusedException {
        if (part.epoch() != epoch) {
            dropReport();
            epoch = part.epoch();
            parts = new ByteArrayOutputStream();
        }
        ByteArrayOutputStream bytes = parts;
        if (bytes == null) {
            throw new RequestRefusedException(INVALID_MESSAGE, "the report has ended");
        }
        parts = null;
        memory.requireRoom(part.bytes().size());
        charge(part.bytes().size());
        bytes.writeBytes(part.bytes().bytes());
        if (!part.last()) {
            parts = bytes;
            return null;
        }
        long elements = memory.room() / Quota.ELEMENT_BYTES;
        PayloadReader in = new PayloadReader(bytes.toByteArray()).allowing(elements);
        Report report = Report.read(in);
        charge((elements - in.elementsLeft()) * Quota.ELEMENT_BYTES);
        check(report.member() == word.member(), INVALID_MESSAGE, "the report is another member's");
        return report;
    }

    void dropReport() {
        charge(-reportBytes);
        parts = null;
    }

    void end() {
        memory.release();
        reportBytes = 0;
        wordBytes = 0;
        parts = null;
    }

    private void charge(long bytes) {
        reportBytes += bytes;
        memory.charge(bytes);
    }
}
