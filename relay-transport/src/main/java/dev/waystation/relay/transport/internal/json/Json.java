package dev.waystation.relay.transport.internal.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/**
 * Binds records to JSON objects, with keys in snake case. Keys match in any case, the last duplicate wins, unknown keys are
 * ignored and {@code null} is the same as absent. A field is required unless it is a flag, a double or a list, or is marked
 * with one of the {@link Optionality} annotations. Safe on any thread.
 */
public final class Json {
    private static final int MAX_DEPTH = 16;
    /** This is more than the base64 of the largest cargo. */
    private static final int MAX_STRING_CHARS = 2 << 20;

    private static final int MAX_NUMBER_CHARS = 400;
    private static final int MAX_NAME_CHARS = 256;
    /** A value costs far more memory than its two bytes of text, so a message has a bound on their number. */
    private static final int MAX_MESSAGE_TOKENS = 100_000;

    private static final JsonFactory MESSAGES = factory(MAX_MESSAGE_TOKENS)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .build();
    private static final JsonFactory FILES = factory(Long.MAX_VALUE).build();

    private static final JsonSetter.Value EMPTY_IF_ABSENT = JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.FAIL);
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .addModules(new ValueFormats(), new RecordFormats())
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .defaultLocale(Locale.ROOT)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .defaultPropertyInclusion(JsonInclude.Value.construct(Include.NON_NULL, Include.ALWAYS))
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .withConfigOverride(List.class, lists -> lists.setSetterInfo(EMPTY_IF_ABSENT))
            .withConfigOverride(double.class, numbers -> numbers.setSetterInfo(EMPTY_IF_ABSENT))
            .withConfigOverride(
                    boolean.class,
                    flags -> flags.setSetterInfo(EMPTY_IF_ABSENT)
                            .setIncludeAsProperty(JsonInclude.Value.construct(Include.NON_DEFAULT, Include.ALWAYS)))
            .build();

    /** Read first, because the rest of another version may have any shape. */
    public record Versioned(int version) {}

    private Json() {}

    /** Reads one message or stored value, in UTF-8. */
    public static <T> T read(byte[] json, Class<T> type) throws BadJsonException {
        return read(json, 0, json.length, type);
    }

    public static <T> T read(byte[] json, int offset, int length, Class<T> type) throws BadJsonException {
        return read(MESSAGES, json, offset, length, type);
    }

    /** Reads a file of any length, in UTF-8 or UTF-16. */
    public static <T> T readFile(byte[] json, Class<T> type) throws BadJsonException {
        return read(FILES, json, 0, json.length, type);
    }

    /** As {@link #readFile}, but a syntax error does not quote the input. */
    public static <T> T readSecret(byte[] json, Class<T> type) throws BadJsonException {
        try {
            return readFile(json, type);
        } catch (BadJsonException e) {
            throw e.malformed ? new BadJsonException("", "not a valid JSON object") : e;
        }
    }

    /** The bytes that were read for a field, which must have exactly this many. */
    public static byte[] sized(String field, byte[] bytes, int length) throws BadJsonException {
        if (bytes.length != length) {
            throw new BadJsonException(field, "has " + bytes.length + " bytes; expected " + length);
        }
        return bytes;
    }

    /**
     * The value as UTF-8 on one line, with no line ending.
     *
     * @throws IllegalArgumentException if it holds a time outside the years 0 to 9999
     */
    public static byte[] write(Object value) {
        return write(MAPPER.writer(), value);
    }

    /** As {@link #write(Object)}, but laid out for people to read. */
    public static byte[] writeIndented(Object value) {
        return write(MAPPER.writerWithDefaultPrettyPrinter(), value);
    }

    private static byte[] write(ObjectWriter writer, Object value) {
        try {
            return writer.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e.getOriginalMessage(), e);
        }
    }

    private static <T> T read(JsonFactory factory, byte[] json, int offset, int length, Class<T> type)
            throws BadJsonException {
        try (JsonParser parser = factory.createParser(json, offset, length)) {
            try {
                if (parser.nextToken() != JsonToken.START_OBJECT) {
                    throw new BadJsonException("", "expected a JSON object");
                }
                T value = MAPPER.readValue(parser, type);
                if (parser.nextToken() != null) {
                    throw new BadJsonException("", "text follows the end of the object");
                }
                return value;
            } catch (JsonProcessingException | IllegalArgumentException e) {
                throw BadJsonException.explaining(e, parser.getParsingContext());
            }
        } catch (BadJsonException e) {
            throw e;
        } catch (IOException e) {
            throw new BadJsonException("", "not valid JSON: " + e.getMessage());
        }
    }

    private static JsonFactoryBuilder factory(long maxTokens) {
        return new JsonFactoryBuilder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(MAX_DEPTH)
                        .maxStringLength(MAX_STRING_CHARS)
                        .maxNumberLength(MAX_NUMBER_CHARS)
                        .maxNameLength(MAX_NAME_CHARS)
                        .maxTokenCount(maxTokens)
                        .build())
                .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
                .disable(JsonFactory.Feature.INTERN_FIELD_NAMES);
    }
}
