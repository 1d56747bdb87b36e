package dev.waystation.relay.transport.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A Jackson module whose formats are pairs of lambdas. Either throws {@link IllegalArgumentException} for a bad value. */
abstract class FormatModule extends SimpleModule {
    interface Encoder<T> {
        void write(T value, JsonGenerator out, SerializerProvider nested) throws IOException;
    }

    interface Decoder<T> {
        T read(JsonParser in, DeserializationContext nested) throws IOException;
    }

    /** The empty value stands for an absent field where {@link Optionality} allows that. */
    final <T> void add(Class<T> type, @Nullable T empty, Encoder<T> encoder, Decoder<T> decoder) {
        addSerializer(type, new JsonSerializer<T>() {
            @Override
            public void serialize(T value, JsonGenerator out, SerializerProvider nested) throws IOException {
                encoder.write(value, out, nested);
            }

            @Override
            public boolean isEmpty(SerializerProvider nested, T value) {
                return value.equals(empty);
            }
        });
        addDeserializer(type, new JsonDeserializer<T>() {
            @Override
            public T deserialize(JsonParser in, DeserializationContext nested) throws IOException {
                return decoder.read(in, nested);
            }

            @Override
            public @Nullable Object getEmptyValue(DeserializationContext nested) {
                return empty;
            }
        });
    }
}
