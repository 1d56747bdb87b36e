package dev.waystation.router.client.internal.net;

import java.io.IOException;
import java.nio.ByteBuffer;

/** An open byte stream to a router: a socket, or a layer on top of another wire. No method waits for the socket. */
interface ByteStream {
    /** The room that {@link #read} must be given. */
    int READ_BYTES = 64 * 1024;

    /**
     * Reads the socket once, and gives up every byte that this completes: more can come only when the socket is readable.
     *
     * @return false if these are the last bytes
     */
    boolean read(ByteBuffer into) throws IOException;

    /**
     * Writes what it has held back, and then as much of the buffer as the socket takes.
     *
     * @return whether all of both has gone to the socket
     */
    boolean write(ByteBuffer from) throws IOException;

    /**
     * Tells the router that no more will come, while reading goes on. Only after a {@link #write} that returned true.
     *
     * @return false if the socket is full, and this must be called again
     */
    boolean endOutput() throws IOException;
}
