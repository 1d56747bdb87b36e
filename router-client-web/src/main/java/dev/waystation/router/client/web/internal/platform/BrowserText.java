package dev.waystation.router.client.web.internal.platform;

import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;
import org.teavm.jso.typedarrays.Uint8Array;

/**
 * The browser's UTF-8 and normal forms. TeaVM's own decoder accepts overlong forms, and its encoder can lose an emoji in a long
 * text.
 */
public final class BrowserText {
    private static final JSObject ENCODER = newEncoder();
    private static final JSObject LENIENT = newDecoder(false);
    private static final JSObject STRICT = newDecoder(true);

    private BrowserText() {}

    public static byte[] encode(String text) {
        return Bytes.of(encode(ENCODER, text));
    }

    /** If strict, it throws a {@link RuntimeException} for bytes that are not UTF-8. */
    public static String decode(byte[] bytes, int from, int count, boolean strict) {
        return decode(strict ? STRICT : LENIENT, Bytes.view(bytes, from, count));
    }

    @JSBody(
            params = {"text", "form"},
            script = "return text.normalize(form);")
    public static native String normalize(String text, String form);

    @JSBody(script = "return new TextEncoder();")
    private static native JSObject newEncoder();

    /** Like the JDK, it keeps a byte order mark. */
    @JSBody(params = "fatal", script = "return new TextDecoder('utf-8', { fatal: fatal, ignoreBOM: true });")
    private static native JSObject newDecoder(boolean fatal);

    /** Like the JDK, it writes a question mark for half of a surrogate pair. */
    @JSBody(
            params = {"encoder", "text"},
            script = "return encoder.encode(text.replace(new RegExp('\\\\p{Cs}', 'gu'), '?'));")
    private static native Uint8Array encode(JSObject encoder, String text);

    @JSBody(
            params = {"decoder", "bytes"},
            script = "return decoder.decode(bytes);")
    private static native String decode(JSObject decoder, Uint8Array bytes);
}
