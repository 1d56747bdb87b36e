package dev.waystation.router.client.internal.link;

import dev.waystation.protocol.Protocol;

/**
 * What one connection may hold, in bytes.
 *
 * @param waitingBytes how much more the receive queue takes while a thread waits for an answer, which can be stuck behind as
 *     much as a router holds for one client
 */
public record MemoryBounds(
        long sendQueueBytes, long receiveQueueBytes, long waitingBytes, int maxSentBytes, int maxReceivedBytes) {
    /**
     * The defaults. A received message gets a tenth of the heap at most, since as text it takes five times its size while it is
     * decoded, and the next two may be arriving meanwhile.
     */
    public static MemoryBounds forHeap(long heapBytes) {
        long queue = Math.min(16 << 20, heapBytes / 16);
        int received = (int) Math.min(Protocol.MAX_PAYLOAD_BYTES, heapBytes / 10);
        return new MemoryBounds(queue, queue, Math.min(96 << 20, heapBytes / 4), Protocol.MAX_PAYLOAD_BYTES, received);
    }

    public MemoryBounds withSendQueue(long bytes) {
        return new MemoryBounds(bytes, receiveQueueBytes, waitingBytes, maxSentBytes, maxReceivedBytes);
    }

    public MemoryBounds withReceiveQueue(long bytes) {
        return new MemoryBounds(sendQueueBytes, bytes, waitingBytes, maxSentBytes, maxReceivedBytes);
    }

    public MemoryBounds withMaxMessage(int bytes) {
        return new MemoryBounds(sendQueueBytes, receiveQueueBytes, waitingBytes, bytes, bytes);
    }
}
