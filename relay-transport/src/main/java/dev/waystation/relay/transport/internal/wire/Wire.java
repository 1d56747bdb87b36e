package dev.waystation.relay.transport.internal.wire;

import dev.waystation.protocol.internal.time.Backoff;
import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.HubMessage.Presence;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.relay.transport.internal.json.Json;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** What the session's payloads are, told apart by their first byte, and the bounds that both ends know. */
public final class Wire {
    /** The rest is a message of the game's own. */
    public static final byte GAME = 0;
    /** The next stretch of the hub's lines of JSON, and then a receipt. Any other payload is one JSON object. */
    public static final byte BATCH = 1;
    /** The rest is the receipt of the last batch. */
    public static final byte ACK = 2;
    /** Alone. A link says it when its game has said nothing for a second: the game is stuck, but the line is not. */
    public static final byte PULSE = 3;

    /**
     * One part of a frame of the stream of reports: a byte of flags and the part's bytes. The last part ends in a receipt, which is
     * 0 unless the hub wants it back.
     */
    public static final byte STREAM = 4;

    /** The rest is the receipt of a frame of the stream. */
    public static final byte STREAM_ACK = 5;

    public static final int FIRST_PART = 1;
    public static final int LAST_PART = 2;

    /** A frame is closed once it has this much, so with its last report it has at most {@link #MAX_REPORT_BYTES} more. */
    public static final int FULL_FRAME_BYTES = 128 << 10;

    public static final int RECEIPT_BYTES = Long.BYTES;
    public static final int MAX_BATCH_BYTES = 128 << 10;
    public static final int MAX_REPORT_BYTES = 512 << 10;
    /** Holds the largest cargo as base64. */
    public static final int MAX_MESSAGE_BYTES = 1536 << 10;
    /** Holds all the cargo that a hub keeps. */
    static final int MAX_LINE_BYTES = 128 << 20;

    private Wire() {}

    /** The pauses of either end between its attempts to reach the router. */
    public static Backoff backoff() {
        long pause = TimeUnit.MILLISECONDS.toNanos(100);
        return new Backoff(pause, pause, () -> ThreadLocalRandom.current().nextDouble());
    }

    public static boolean is(byte kind, byte[] payload) {
        return payload.length > 0 && payload[0] == kind;
    }

    public static byte[] encode(HubMessage message) {
        return Json.write(HubLine.of(message));
    }

    /** A presence, and the member of the session that is logged in as that owner, or 0. */
    public static byte[] encode(Presence presence, int member) {
        return Json.write(new HubLine.PresenceLine(presence.owner(), presence.handle(), presence.status(), member));
    }

    public static byte[] rejected(String message) {
        return Json.write(new HubLine.RejectedLine(message));
    }

    public static HubMessage.Closed closed(String message) {
        return new HubMessage.Closed(new Refusal(Refusal.Cause.CLOSED, message));
    }
}
