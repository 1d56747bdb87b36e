package dev.waystation.relay.transport.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Writes the fields of one JSON object, in the forms that {@link JsonIn} reads. A value that is null is left out. A time
 * outside the years 0 to 9999 throws {@link IllegalArgumentException}.
 */
public final class JsonOut {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .build();

    /** Writes a value's fields. */
    @FunctionalInterface
    public interface Writer<T> {
        void write(JsonOut out, T value) throws IOException;
    }

    private final JsonGenerator json;

    private JsonOut(JsonGenerator json) {
        this.json = json;
    }

    /** The value as UTF-8 on one line, with no line ending. */
    public static <T> byte[] bytes(T value, Writer<T> writer) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = FACTORY.createGenerator(bytes)) {
            new JsonOut(json).braced(value, writer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Writes the value for people to read, and leaves the stream open. */
    public static <T> void indented(OutputStream stream, T value, Writer<T> writer) throws IOException {
        try (JsonGenerator json = FACTORY.createGenerator(stream)) {
            new JsonOut(json.useDefaultPrettyPrinter()).braced(value, writer);
            json.writeRaw('\n');
        }
    }

    public void text(String name, String value) throws IOException {
        json.writeStringField(name, value);
    }

    /** Left out if false. */
    public void flag(String name, boolean value) throws IOException {
        if (value) {
            json.writeBooleanField(name, true);
        }
    }

    /** Unsigned. */
    public void id(String name, long value) throws IOException {
        json.writeFieldName(name);
        json.writeNumber(Long.toUnsignedString(value));
    }

    public void integer(String name, int value) throws IOException {
        json.writeNumberField(name, value);
    }

    public void number(String name, double value) throws IOException {
        if (Double.compare(value, (int) value) == 0) {
            json.writeNumberField(name, (int) value);
        } else {
            json.writeNumberField(name, value);
        }
    }

    public void time(String name, @Nullable Instant value) throws IOException {
        if (value != null) {
            text(name, Rfc3339.format(name, value));
        }
    }

    public void bytes(String name, byte[] value) throws IOException {
        json.writeBinaryField(name, value);
    }

    public void choice(String name, Enum<?> value) throws IOException {
        text(name, word(value));
    }

    public void choices(String name, Collection<? extends Enum<?>> values) throws IOException {
        texts(name, values.stream().map(JsonOut::word).toList());
    }

    /** Left out if empty. */
    public void texts(String name, Collection<String> values) throws IOException {
        if (!values.isEmpty()) {
            json.writeArrayFieldStart(name);
            for (String value : values) {
                json.writeString(value);
            }
            json.writeEndArray();
        }
    }

    public <T> void object(String name, @Nullable T value, Writer<T> writer) throws IOException {
        if (value != null) {
            json.writeFieldName(name);
            braced(value, writer);
        }
    }

    public <T> void objects(String name, Collection<T> values, Writer<T> writer) throws IOException {
        json.writeArrayFieldStart(name);
        for (T value : values) {
            braced(value, writer);
        }
        json.writeEndArray();
    }

    private <T> void braced(T value, Writer<T> writer) throws IOException {
        json.writeStartObject();
        writer.write(this, value);
        json.writeEndObject();
    }

    private static String word(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
