package dev.waystation.relay.transport.internal.json;

import static java.lang.annotation.RetentionPolicy.RUNTIME;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.lang.annotation.Retention;

/** The ways in which a field may be absent from its JSON object. */
public final class Optionality {
    private Optionality() {}

    /** It reads as null, and null is not written. */
    @Retention(RUNTIME)
    @JacksonAnnotationsInside
    @JsonSetter(nulls = Nulls.SET)
    public @interface OrNull {}

    /** It reads as its type's empty value, and is always written. */
    @Retention(RUNTIME)
    @JacksonAnnotationsInside
    @JsonSetter(nulls = Nulls.AS_EMPTY)
    public @interface OrEmpty {}

    /** It reads as its type's empty value, and that is not written. */
    @Retention(RUNTIME)
    @JacksonAnnotationsInside
    @JsonSetter(nulls = Nulls.AS_EMPTY)
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    public @interface OmitEmpty {}
}
