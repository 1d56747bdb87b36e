package dev.waystation.router.client.web.internal.esm;

import static dev.waystation.router.client.web.internal.esm.JsMap.fateOf;
import static dev.waystation.router.client.web.internal.esm.JsMap.keyOf;

import dev.waystation.router.client.SharedMap;
import dev.waystation.router.client.Transaction;
import dev.waystation.router.client.web.internal.esm.Format.Value;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSPromise;

/** A {@link Transaction}, for scripts. */
public final class JsTransaction {
    private final Transaction transaction;
    private final SessionEvents events;

    JsTransaction(Transaction transaction, SessionEvents events) {
        this.transaction = transaction;
        this.events = events;
    }

    @JSExport
    public JsTransaction expect(JSObject map, JSObject key, JSObject version) {
        transaction.expect(mapOf(map), keyOf(key), Js.bigInt("the version", version));
        return this;
    }

    @JSExport
    public JsTransaction put(JSObject map, JSObject key, JSObject value) {
        transaction.put(mapOf(map), keyOf(key), new Value(value));
        return this;
    }

    @JSExport
    public JsTransaction putOwned(JSObject map, JSObject key, JSObject value, JSObject whenOwnerLeaves) {
        transaction.putOwned(mapOf(map), keyOf(key), new Value(value), fateOf(whenOwnerLeaves));
        return this;
    }

    @JSExport
    public JsTransaction remove(JSObject map, JSObject key) {
        transaction.remove(mapOf(map), keyOf(key));
        return this;
    }

    @JSExport
    public JSPromise<Object> commit() {
        return events.written(transaction.commit());
    }

    private static SharedMap<Value> mapOf(JSObject map) {
        if ((Object) map instanceof JsMap shared) {
            return shared.map;
        }
        throw new IllegalArgumentException("the map must be one that session.map() gave");
    }
}
