package dev.waystation.router.client.web.internal.esm;

import dev.waystation.protocol.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSObjects;

/** Reads an object of options. One that is misspelt is refused, since {@code pasword} would leave a session open to all. */
final class Options {
    private final JSObject object;
    private final List<String> known = new ArrayList<>();

    Options(JSObject object) {
        this.object = Js.isAbsent(object) ? JSObjects.create() : Js.require("the options", "object", object);
    }

    <T> Optional<T> get(String name, BiFunction<String, JSObject, T> reader) {
        known.add(name);
        JSObject value = Js.get(object, name);
        return Js.isAbsent(value) ? Optional.empty() : Optional.of(reader.apply(name, value));
    }

    boolean isOn(String name) {
        return get(name, Js::flag).orElse(false);
    }

    /** To be called when all have been read. */
    void refuseOthers() {
        for (String name : JSObjects.keys(object)) {
            if (!known.contains(name)) {
                throw new IllegalArgumentException(
                        "there is no option " + Printable.quote(name) + "; there are " + String.join(", ", known));
            }
        }
    }
}
