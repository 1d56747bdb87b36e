package dev.waystation.router.client.web.internal.platform;

import org.teavm.jso.JSBody;
import org.teavm.jso.typedarrays.Int8Array;
import org.teavm.jso.typedarrays.Uint8Array;

/** Between Java's arrays and the browser's. */
public final class Bytes {
    private Bytes() {}

    public static Uint8Array view(byte[] bytes, int from, int count) {
        return unsigned(Int8Array.copyFromJavaArray(bytes), from, count);
    }

    public static byte[] of(Uint8Array bytes) {
        return new Int8Array(bytes.getBuffer(), bytes.getByteOffset(), bytes.getLength()).copyToJavaArray();
    }

    @JSBody(
            params = {"bytes", "from", "count"},
            script = "return new Uint8Array(bytes.buffer, bytes.byteOffset + from, count);")
    private static native Uint8Array unsigned(Int8Array bytes, int from, int count);
}
