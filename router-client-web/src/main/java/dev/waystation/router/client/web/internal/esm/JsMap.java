package dev.waystation.router.client.web.internal.esm;

import dev.waystation.router.client.SharedMap;
import dev.waystation.router.client.SharedMap.WhenOwnerLeaves;
import dev.waystation.router.client.web.internal.esm.Format.Value;
import java.util.Optional;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSMap;
import org.teavm.jso.core.JSObjects;
import org.teavm.jso.core.JSPromise;
import org.teavm.jso.core.JSString;
import org.teavm.jso.core.JSUndefined;

/** A {@link SharedMap}, for scripts. */
public final class JsMap {
    final SharedMap<Value> map;
    final Format format;
    private final SessionEvents events;
    private final Listeners listeners = new Listeners();

    JsMap(SharedMap<Value> map, Format format, SessionEvents events) {
        this.map = map;
        this.format = format;
        this.events = events;
        map.onChange((key, value, by) -> listeners.tell(JSString.valueOf(key), orUndefined(value), events.member(by)));
    }

    @JSExport
    public JSObject get(JSObject key) {
        return orUndefined(map.get(keyOf(key)));
    }

    @JSExport
    public JSObject entry(JSObject key) {
        SharedMap.Entry<Value> found = map.entry(keyOf(key)).orElse(null);
        if (found == null) {
            return JSUndefined.instance();
        }
        JSObject entry = JSObjects.create();
        Js.set(entry, "value", found.value().js());
        Js.set(entry, "version", Js.bigInt(found.version()));
        Js.set(entry, "owner", found.owner().map(events::member).orElse(null));
        return entry;
    }

    @JSExport
    public JSObject snapshot() {
        JSMap<JSString, JSObject> copy = new JSMap<>();
        map.snapshot().forEach((key, value) -> copy.set(JSString.valueOf(key), value.js()));
        return copy;
    }

    @JSExport
    public JSPromise<Object> put(JSObject key, JSObject value) {
        return events.written(map.put(keyOf(key), new Value(value)));
    }

    @JSExport
    public JSPromise<Object> remove(JSObject key) {
        return events.written(map.remove(keyOf(key)));
    }

    @JSExport
    public JSPromise<Object> putIfAbsent(JSObject key, JSObject value) {
        return events.written(map.putIfAbsent(keyOf(key), new Value(value)));
    }

    @JSExport
    public JSPromise<Object> compareAndSet(JSObject key, JSObject version, JSObject value) {
        return events.written(map.compareAndSet(keyOf(key), Js.bigInt("the version", version), new Value(value)));
    }

    @JSExport
    public JSPromise<Object> putOwned(JSObject key, JSObject value, JSObject whenOwnerLeaves) {
        return events.written(map.putOwned(keyOf(key), new Value(value), fateOf(whenOwnerLeaves)));
    }

    @JSExport
    public Listeners.Unsubscribe onChange(JSObject listener) {
        return listeners.add(listener);
    }

    static String keyOf(JSObject key) {
        return Js.text("the key", key);
    }

    static WhenOwnerLeaves fateOf(JSObject name) {
        return switch (Js.text("whenOwnerLeaves", name)) {
            case "REMOVE" -> WhenOwnerLeaves.REMOVE;
            case "FREE" -> WhenOwnerLeaves.FREE;
            default -> throw new IllegalArgumentException("whenOwnerLeaves must be REMOVE or FREE");
        };
    }

    private static JSObject orUndefined(Optional<Value> value) {
        return value.isPresent() ? value.get().js() : JSUndefined.instance();
    }
}
