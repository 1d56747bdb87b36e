package dev.waystation.relay.transport;

import dev.waystation.protocol.relay.HubMessage;
import dev.waystation.protocol.relay.HubMessage.Presence;
import dev.waystation.protocol.relay.Refusal;
import dev.waystation.relay.transport.internal.json.BadJsonException;
import dev.waystation.relay.transport.internal.json.HubJson;
import dev.waystation.relay.transport.internal.json.JsonIn;
import dev.waystation.relay.transport.internal.json.JsonOut;

/** What the session's payloads are, told apart by their first byte, and the bounds that both ends know. */
final class Wire {
    /** The rest is a message of the game's own. */
    static final byte GAME = 0;
    /** The next stretch of the hub's lines of JSON, and then a receipt. Any other payload is one JSON object. */
    static final byte BATCH = 1;
    /** The rest is the receipt of the last batch. */
    static final byte ACK = 2;
    /** Alone. A link says it when its game has said nothing for a second: the game is stuck, but the line is not. */
    static final byte PULSE = 3;

    static final int RECEIPT_BYTES = Long.BYTES;
    static final int MAX_BATCH_BYTES = 128 << 10;
    static final int MAX_REPORT_BYTES = 512 << 10;
    /** Holds the largest cargo as base64. */
    static final int MAX_MESSAGE_BYTES = 1536 << 10;
    /** Holds all the cargo that a hub keeps. */
    static final int MAX_LINE_BYTES = 128 << 20;

    private Wire() {}

    static boolean is(byte kind, byte[] payload) {
        return payload.length > 0 && payload[0] == kind;
    }

    static byte[] encode(HubMessage message) {
        return JsonOut.bytes(message, HubJson::write);
    }

    /** A presence, and the member of the session that is logged in as that owner, or 0. */
    static byte[] encode(Presence presence, int member) {
        return JsonOut.bytes(presence, (out, value) -> {
            HubJson.write(out, value);
            out.integer("member", member);
        });
    }

    /** The answer to a message that changed nothing, because it was not understood or was over a bound. */
    static byte[] rejected(String message) {
        return JsonOut.bytes(message, (out, value) -> {
            out.text("type", "rejected");
            out.text("message", value);
        });
    }

    static HubMessage.Closed closed(String message) {
        return new HubMessage.Closed(new Refusal(Refusal.Cause.CLOSED, message));
    }

    static void expectType(JsonIn in, String type) throws BadJsonException {
        if (!in.text("type").equals(type)) {
            throw in.bad("type", "expected \"" + type + "\" at this point of the login");
        }
    }
}
