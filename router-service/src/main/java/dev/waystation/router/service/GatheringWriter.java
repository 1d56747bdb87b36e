package dev.waystation.router.service;

import dev.waystation.router.core.internal.Slab;
import dev.waystation.router.core.internal.Transport;
import io.netty.channel.Channel;
import io.netty.channel.unix.Socket;
import io.netty.channel.unix.UnixChannel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Writes a backlog from the pages where it lies, in one system call, past Netty's outbound queue. Netty is needed only to
 * wait for a full socket, and is given a small piece to wait with.
 */
final class GatheringWriter implements SocketWriter, Transport.Visitor {
    /** Linux's IOV_MAX. */
    private static final int MAX_RUNS = 1024;

    /** A {@code struct iovec} on the 64-bit systems that the native transport is built for. */
    private static final int RUN_BYTES = 2 * Long.BYTES;

    /** Keeps one deep backlog from holding up a loop pass. */
    private static final int MAX_WRITE_BYTES = 2 << 20;

    private static final int WAITING_PIECE_BYTES = 512;

    private final PipelineWriter waiter = new PipelineWriter(WAITING_PIECE_BYTES);
    private final ByteBuffer runs;
    private final long runsAddress;
    private int runCount;
    private long runStart;
    private long runEnd;
    private int gathered;

    GatheringWriter(NativeMemory memory) {
        Slab slab = memory.allocate(MAX_RUNS * RUN_BYTES);
        runs = slab.bytes().order(ByteOrder.nativeOrder());
        runsAddress = slab.address();
    }

    @Override
    public long write(Channel channel, Transport.Output output) throws IOException {
        runCount = 0;
        runEnd = 0;
        gathered = 0;
        output.visit(this);
        Socket socket = (Socket) ((UnixChannel) channel).fd();
        long sent = runCount == 1
                ? socket.sendAddress(runStart, 0, gathered)
                : socket.writevAddresses(runsAddress, runCount);
        return sent == gathered ? sent : sent + waiter.writeAfter(sent, channel, output);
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
        gathered += length;
        return gathered < MAX_WRITE_BYTES;
    }
}
