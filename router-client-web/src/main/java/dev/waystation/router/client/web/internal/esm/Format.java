package dev.waystation.router.client.web.internal.esm;

import dev.waystation.protocol.Printable;
import dev.waystation.router.client.Codec;
import dev.waystation.router.client.web.internal.platform.Bytes;
import java.io.IOException;
import java.util.Locale;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSString;
import org.teavm.jso.typedarrays.Uint8Array;

/** How a script's messages and values become bytes. */
enum Format implements Codec<Format.Value> {
    JSON,
    TEXT,
    BYTES;

    /** Boxed, because to the client a null is no value at all. */
    record Value(JSObject js) {}

    private static final Codec<String> UTF_8 = Codec.text();

    static Format read(String what, JSObject value) {
        String name = Js.text(what, value);
        for (Format format : values()) {
            if (format.name().toLowerCase(Locale.ROOT).equals(name)) {
                return format;
            }
        }
        throw new IllegalArgumentException(what + " must be json, text or bytes, not " + Printable.quote(name));
    }

    @Override
    public byte[] encode(Value value) {
        return switch (this) {
            case JSON -> {
                JSObject json = stringify(value.js());
                if (Js.isAbsent(json)) {
                    throw new IllegalArgumentException("a value of type " + Js.typeOf(value.js()) + " has no JSON");
                }
                yield UTF_8.encode(((JSString) json).stringValue());
            }
            case TEXT -> UTF_8.encode(Js.text("a value in the format text", value.js()));
            case BYTES -> {
                if (!(value.js() instanceof Uint8Array bytes)) {
                    throw new IllegalArgumentException("a value in the format bytes must be a Uint8Array");
                }
                yield Bytes.of(bytes);
            }
        };
    }

    @Override
    public Value decode(byte[] payload) throws IOException {
        return new Value(
                switch (this) {
                    case JSON -> parse(UTF_8.decode(payload));
                    case TEXT -> JSString.valueOf(UTF_8.decode(payload));
                    case BYTES -> Bytes.view(payload, 0, payload.length);
                });
    }

    @JSBody(params = "value", script = "return JSON.stringify(value);")
    private static native JSObject stringify(JSObject value);

    @JSBody(params = "text", script = "return JSON.parse(text);")
    private static native JSObject parse(String text);
}
