package dev.waystation.router.service.internal.epoll;

import dev.waystation.router.core.internal.port.ClientTransport;
import dev.waystation.router.core.internal.port.Slab;
import io.netty.channel.unix.Socket;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Writes a backlog from the pages where it lies, in one system call. One writer serves all the clients of a loop. */
final class GatheringWriter implements ClientTransport.Visitor {
    /** Linux's IOV_MAX. */
    private static final int MAX_RUNS = 1024;

    /** A {@code struct iovec} on the 64-bit systems that the native transport is built for. */
    private static final int RUN_BYTES = 2 * Long.BYTES;

    /** Keeps one deep backlog from holding up a loop pass. */
    private static final int MAX_WRITE_BYTES = 2 << 20;

    /** Up to this size, joining the runs and calling {@code send} is cheaper than {@code writev}. */
    private static final int JOINED_BYTES = 16 * 1024;

    private final Slab joined;
    private final ByteBuffer runs;
    private final long runsAddress;
    private int runCount;
    private long runStart;
    private long runEnd;
    private int offered;

    GatheringWriter(Slab.Source memory) {
        joined = memory.allocate(JOINED_BYTES);
        Slab slab = memory.allocate(MAX_RUNS * RUN_BYTES);
        runs = slab.bytes().order(ByteOrder.nativeOrder());
        runsAddress = slab.address();
    }

    /** Returns how many bytes the socket took. */
    long write(Socket socket, ClientTransport.Output output) throws IOException {
        runCount = 0;
        runEnd = 0;
        offered = 0;
        output.visit(this);
        if (runCount == 1) {
            return socket.sendAddress(runStart, 0, offered);
        }
        if (offered <= JOINED_BYTES) {
            output.copyTo(joined.bytes().clear().limit(offered));
            return socket.sendAddress(joined.address(), 0, offered);
        }
        return socket.writevAddresses(runsAddress, runCount);
    }

    /** How many bytes the last write offered. A socket that took fewer is full. */
    int offered() {
        return offered;
    }

    @Override
    public boolean visit(Slab slab, int offset, int length) {
        long address = slab.address() + offset;
        if (address != runEnd) {
            if (runCount == MAX_RUNS) {
                return false;
            }
            runStart = address;
            runs.putLong(runCount++ * RUN_BYTES, address);
        }
        runEnd = address + length;
        runs.putLong(runCount * RUN_BYTES - Long.BYTES, runEnd - runStart);
        offered += length;
        return offered < MAX_WRITE_BYTES;
    }
}
