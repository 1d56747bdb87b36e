package dev.waystation.router.client.web.internal.esm;

import dev.waystation.router.client.Reason;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSArray;
import org.teavm.jso.core.JSBoolean;
import org.teavm.jso.core.JSNumber;
import org.teavm.jso.core.JSObjects;
import org.teavm.jso.core.JSString;

/** JavaScript's values as Java's, and back. A script can pass anything, so each reader checks the type and names what is wrong. */
final class Js {
    private Js() {}

    static String text(String what, JSObject value) {
        return ((JSString) require(what, "string", value)).stringValue();
    }

    static boolean flag(String what, JSObject value) {
        return ((JSBoolean) require(what, "boolean", value)).booleanValue();
    }

    static int integer(String what, JSObject value) {
        double number = ((JSNumber) require(what, "number", value)).doubleValue();
        if (number != (int) number) {
            throw new IllegalArgumentException(what + " must be a whole number of 32 bits, not " + number);
        }
        return (int) number;
    }

    static long bigInt(String what, JSObject value) {
        return longOf(require(what, "bigint", value));
    }

    static Duration millis(String what, JSObject value) {
        return Duration.ofMillis(integer(what, value));
    }

    static double millis(Duration duration) {
        return duration.toNanos() / 1e6;
    }

    static Map<String, String> properties(String what, JSObject object) {
        Map<String, String> properties = new LinkedHashMap<>();
        for (String key : JSObjects.keys(require(what, "object", object))) {
            properties.put(key, text(what + "." + key, get(object, key)));
        }
        return properties;
    }

    /** Other players choose the keys, so it has no prototype that one of them could hide or replace. */
    static JSObject object(Map<String, String> properties) {
        JSObject object = JSObjects.createWithoutProto();
        properties.forEach((key, value) -> set(object, key, JSString.valueOf(value)));
        return object;
    }

    static JSObject array(Collection<?> items) {
        JSArray<Object> array = new JSArray<>();
        items.forEach(array::push);
        return array;
    }

    static JSObject error(Reason reason) {
        return error(reason.kind().name(), reason.message());
    }

    static JSObject require(String what, String type, JSObject value) {
        if (!typeOf(value).equals(type)) {
            throw new IllegalArgumentException(what + " must be of type " + type + ", not " + typeOf(value));
        }
        return value;
    }

    @JSBody(params = "number", script = "return number;")
    static native JSObject bigInt(long number);

    @JSBody(params = "number", script = "return BigInt.asIntN(64, number);")
    private static native long longOf(JSObject number);

    @JSBody(params = "value", script = "return value === null ? 'null' : typeof value;")
    static native String typeOf(JSObject value);

    @JSBody(params = "value", script = "return value === null || value === undefined;")
    static native boolean isAbsent(@Nullable JSObject value);

    @JSBody(
            params = {"object", "key"},
            script = "return object[key];")
    static native JSObject get(JSObject object, String key);

    @JSBody(
            params = {"object", "key", "value"},
            script = "object[key] = value;")
    static native void set(JSObject object, String key, @Nullable Object value);

    /** What the function throws is reported to the page, and stops nothing. */
    @JSBody(
            params = {"listener", "values"},
            script = "try { listener.apply(undefined, values); } catch (error) { reportError(error); }")
    static native void call(JSObject listener, JSObject values);

    @JSBody(
            params = {"kind", "message"},
            script = "return Object.assign(new Error(message), { name: 'WaystationError', kind: kind });")
    private static native JSObject error(String kind, String message);
}
