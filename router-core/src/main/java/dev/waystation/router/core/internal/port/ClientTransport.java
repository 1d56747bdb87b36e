package dev.waystation.router.core.internal.port;

import java.nio.ByteBuffer;

/** One client's socket, as the core sees it. No method blocks or calls back into the core. */
public interface ClientTransport {

    /** Bytes that wait to be sent. */
    interface Output {
        long size();

        /**
         * Shows the bytes in order, run by run, until the visitor returns false. It may stop by itself after the first
         * 128 KiB. They are valid until the write returns.
         */
        void visit(Visitor visitor);

        /** Copies the first bytes, as many as fit and as {@link #visit} shows, and moves the position past them. */
        void copyTo(ByteBuffer buffer);
    }

    interface Visitor {
        boolean visit(Slab slab, int offset, int length);
    }

    /** After this has been false, the transport calls {@code RouterCore.writable} when it is true again. */
    boolean isWritable();

    /**
     * Takes bytes from the start of the output, and returns how many. A broken socket takes them all: the core hears of
     * the break from the reading side, after the last frames that came in.
     */
    long write(Output output);

    void setReading(boolean reading);

    /** Ends the output after what has been taken. */
    void shutdownOutput();

    void close();
}
