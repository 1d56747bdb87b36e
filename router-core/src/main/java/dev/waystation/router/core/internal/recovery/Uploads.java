package dev.waystation.router.core.internal.recovery;

import static dev.waystation.protocol.internal.message.ErrorCode.INVALID_MESSAGE;
import static dev.waystation.protocol.internal.message.ErrorCode.ROUTER_FULL;
import static dev.waystation.router.core.internal.session.RequestRefusedException.check;

import dev.waystation.protocol.internal.frame.PayloadReader;
import dev.waystation.protocol.internal.message.SurvivalRequest;
import dev.waystation.protocol.internal.recovery.Report;
import dev.waystation.protocol.internal.wire.PayloadException;
import dev.waystation.router.core.internal.limit.AddressBlock;
import dev.waystation.router.core.internal.session.RequestRefusedException;
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The reports that are arriving or waiting to be merged. Together they take an eighth of the memory, and one address half of that. */
final class Uploads {
    /** What an entry of a report takes on the heap besides its bytes. */
    static final int ELEMENT_BYTES = 64;

    /** Memory that is held for one address. */
    final class Share {
        private final @Nullable AddressBlock block;
        private long bytes;

        private Share(InetAddress address) {
            block = address.isLoopbackAddress() ? null : AddressBlock.of(address);
        }

        long room() {
            long ofAddress = block == null ? limit : limit / 2 - byAddress.getOrDefault(block, 0L);
            return Math.min(limit - held, ofAddress);
        }

        void charge(long more) {
            bytes += more;
            held += more;
            if (block != null && byAddress.merge(block, more, Long::sum) == 0) {
                byAddress.remove(block);
            }
        }

        void release() {
            charge(-bytes);
        }
    }

    /** One member's report for one epoch. */
    final class Upload {
        final long epoch;
        private final Share share;
        private ByteArrayOutputStream parts = new ByteArrayOutputStream();
        private boolean complete;

        Upload(long epoch, InetAddress address) {
            this.epoch = epoch;
            this.share = new Share(address);
        }

        /** Returns the report once it is whole. Its memory stays charged until {@link #release}. */
        @Nullable
        Report add(SurvivalRequest.ReportPart part) throws PayloadException, RequestRefusedException {
            check(!complete, INVALID_MESSAGE, "the report has ended");
            check(part.bytes().size() <= share.room(), ROUTER_FULL, "the router has no memory for the session now");
            share.charge(part.bytes().size());
            parts.writeBytes(part.bytes().bytes());
            complete = part.last();
            if (!complete) {
                return null;
            }
            long elements = share.room() / ELEMENT_BYTES;
            PayloadReader in = new PayloadReader(parts.toByteArray()).allowing(elements);
            parts = new ByteArrayOutputStream();
            Report report = Report.read(in);
            share.charge((elements - in.elementsLeft()) * ELEMENT_BYTES);
            return report;
        }

        void release() {
            share.release();
        }
    }

    private final Map<AddressBlock, Long> byAddress = new HashMap<>();
    private final long limit;
    private long held;

    Uploads(long memoryBytes) {
        limit = Math.min(memoryBytes / 8, Integer.MAX_VALUE / 4);
    }

    Upload start(long epoch, InetAddress address) {
        return new Upload(epoch, address);
    }

    Share shareOf(InetAddress address) {
        return new Share(address);
    }
}
